"""Where Cluewright keeps a user's sessions, traces and caches."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """CLUEWRIGHT_HOME, or the platform's data folder. It may not exist yet."""
    chosen = os.environ.get("CLUEWRIGHT_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("cluewright", appauthor=False)
