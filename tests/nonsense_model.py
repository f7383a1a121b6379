"""Runs a command against a loopback Gemini that answers only nonsense, to measure the harm that `hybrid` lets it do.

    python tests/nonsense_model.py eval FILE --limit 2000 --preset hybrid

Its nonsense is the hardest kind to ignore: well-formed replies of common words with the right length, picked at random.
"""

import os
import random
import re
import sys
from functools import cache

from gemini_server import KEY, GeminiServer

from cluewright.agent.cli import main
from cluewright.engine.lexicon.lexicon import load_lexicon


@cache
def common_words(length):
    return load_lexicon().matching("?" * length, limit=8000) or ["Z" * length]


def nonsense(request):
    if "Solve this cryptic clue" not in request.text:
        return "Colourless green ideas sleep furiously."
    length = sum(map(int, re.findall(r"\d+", re.findall(r"^pattern: (.*)", request.text, re.MULTILINE)[-1]))) or 7
    return "\n".join(f"answer: {word}" for word in random.Random(request.text).choices(common_words(length), k=3))


if __name__ == "__main__":
    with GeminiServer() as server:
        server.respond = nonsense
        os.environ.update(GOOGLE_API_KEY=KEY, GOOGLE_GEMINI_BASE_URL=server.url)
        sys.exit(main())
