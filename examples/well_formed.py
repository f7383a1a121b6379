"""Compares how often a role's reply is well formed, with and without its adapter, on the same prompts.

python examples/well_formed.py CONFIG FILE ROWS [ROLE...]

FILE has clues with answers, definitions and wordplay. Each role gets true inputs, whatever the role before it would do.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

from cluewright import load_settings
from cluewright.formats.clue import letters_of
from cluewright.formats.rows import Row, read_rows
from cluewright.models.backend import Backend
from cluewright.models.backends import backend_for
from cluewright.models.ledger import Ledger
from cluewright.models.llm_roles import ModelAnnotator, ModelFormaliser
from cluewright.models.lora.examples import example_of
from cluewright.models.roles import Wordplay
from cluewright.prompts import build, replies
from cluewright.tools.verifier.admit import Refusal, admit


def candidates(backend: Backend, row: Row) -> bool:
    """The reply is an answer and nothing else, of any length."""
    (reply,) = backend.sample(build.candidates_prompt(row.clue, tuned=True), 1, Ledger("check", 1))
    return not reply.failure and bool(replies.read_answers(reply.text))


def wordplay(backend: Backend, row: Row) -> bool:
    """The reply has a definition taken from the clue, and a wordplay line."""
    return bool(ModelAnnotator(backend, 1).annotate(row.clue, letters_of(row.answer), Ledger("check", 1)))


def formaliser(backend: Backend, row: Row) -> bool:
    """The verifier admits the reply as a program with an assert, true or not."""
    definition = replies.mark(row.clue, row.fields["definition"])
    given = Wordplay(answer=row.answer, definition=definition, wordplay=row.fields["wordplay"], logprob=None)
    try:
        return bool(admit(ModelFormaliser(backend).formalise(row.clue, given, [], Ledger("check", 1)) or "").claims)
    except Refusal:
        return False


def main(config: str, path: str, count: str, *roles: str) -> None:
    settings = load_settings(config=config)
    rows = list(
        islice((row for row in read_rows(path) if isinstance(row, Row) and example_of("wordplay", row)), int(count))
    )
    for check in (candidates, wordplay, formaliser):
        if not roles or check.__name__ in roles:
            tuned = settings.role(check.__name__)
            base = tuned.model_copy(update={"adapter": None, "prompt": "tuned"})
            with ThreadPoolExecutor(settings.concurrency) as threads:
                counts = [sum(threads.map(partial(check, backend_for(each, settings)), rows)) for each in (base, tuned)]
            print(json.dumps({"role": check.__name__, "rows": len(rows), "base": counts[0], "tuned": counts[1]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
