"""Runs `eval` against a loopback Gemini of known skill, to measure what `hybrid` makes of a model.

    python tests/stand_in_model.py 0.7 rival eval FILE --limit 1000 --preset hybrid

It reads its answers from FILE, and is right with the given probability. Otherwise it names the engine's `favourite`
wrong candidate, any `rival` among those that it was shown, or a `random` common word of the right length.
Its parses and proofs are well formed and useless, which costs the most calls.
"""

import os
import random
import re
import sys
from functools import cache

from gemini_server import KEY, GeminiServer

from cluewright.agent.cli import main
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.formats.clue import letters_of
from cluewright.formats.rows import Row, read_rows


@cache
def common_words(length):
    return load_lexicon().matching("?" * length, limit=8000) or ["Z" * length]


def stand_in(path, skill, errors):
    answers = {(row.clue.text, row.clue.enumeration): row.answer for row in read_rows(path) if isinstance(row, Row)}

    def respond(request):
        if "Solve this cryptic clue" not in request.text:
            return '```python\n    assert "A" == "B"\n```'
        clue, pattern = re.findall(r"^clue: (.*)\npattern: (.*)", request.text, re.MULTILINE)[-1]
        answer, chance = answers[clue, pattern], random.Random(clue)
        shown = re.findall(r"^- (.*) \(\d+%\)$", request.text, re.MULTILINE)
        rivals = [each for each in shown if letters_of(each) != letters_of(answer)]
        if chance.random() >= skill:
            pool = {"favourite": rivals[:1], "rival": rivals, "random": []}[errors]
            answer = chance.choice(pool or common_words(len(letters_of(answer))))
        return f"answer: {answer}\ndefinition: {clue.split()[0]}\nwordplay: it comes from the rest"

    return respond


if __name__ == "__main__":
    skill, errors, *command = sys.argv[1:]
    with GeminiServer() as server:
        server.respond = stand_in(command[1], float(skill), errors)
        os.environ.update(GOOGLE_API_KEY=KEY, GOOGLE_GEMINI_BASE_URL=server.url)
        sys.exit(main(command))
