import os

import gemini_server
import pytest


@pytest.fixture(autouse=True)
def isolated_home(tmp_path, monkeypatch):
    """No test sees the user's files, keys or tracing settings."""
    for name in list(os.environ):
        if name.startswith(("GOOGLE_", "GEMINI_", "OPENAI_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("CLUEWRIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def gemini(isolated_home, monkeypatch):
    """A loopback Gemini server, which the environment points the real client at."""
    from cluewright.models.backends import backend_for
    from cluewright.models.presets import assemble

    with gemini_server.GeminiServer() as server:
        monkeypatch.setenv("GOOGLE_API_KEY", gemini_server.KEY)
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
        yield server
    # Cached clients hold this server's address.
    assemble.cache_clear()
    backend_for.cache_clear()
