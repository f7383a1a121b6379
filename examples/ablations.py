"""Top-1 of the engine with one part taken away at a time. Nothing is refitted, so each loss is an upper bound.

python examples/ablations.py cryptonite-val.jsonl.gz 1000
"""

import sys
from contextlib import contextmanager, nullcontext
from itertools import islice
from unittest.mock import patch

import numpy as np

from cluewright.engine.grammar.parser import Parser
from cluewright.engine.lexicon.relations import Relations
from cluewright.engine.search import finalists as search
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.answers import _words_for
from cluewright.engine.search.likeness import Likeness
from cluewright.engine.solver import load_engine, warm_up
from cluewright.engine.training.bootstrap import RoughPricer
from cluewright.formats.clue import letters_of
from cluewright.formats.pool import Pool
from cluewright.formats.rows import Row, read_rows

ENGINE = load_engine()
MODEL = ENGINE.model


def by_ranker(row: Row) -> bool:
    return [each.letters for each in ENGINE.rank(row.clue).candidates[:1]] == [letters_of(row.answer)]


def by_chart(row: Row) -> bool:
    return search.search(Analysis(row.clue, ENGINE.lexicon)).finalists.letters()[:1] == [letters_of(row.answer)]


def by_definition(row: Row) -> bool:
    found = search.search(Analysis(row.clue, ENGINE.lexicon), effort=0.01)
    return MODEL.vocabulary.letters(found.field.words[np.argsort(-found.likelihoods)[:1]]) == [letters_of(row.answer)]


def no_relations(self, keys, words, of=Relations.of):
    related = of(self, keys, words)
    return related.where(MODEL.vocabulary.lengths[related.words] <= 2)


def no_counts() -> dict:
    expected = np.exp(MODEL.priors["expected"].astype(float))
    totals = np.bincount(MODEL.vocabulary.lengths, expected)[MODEL.vocabulary.lengths]
    return {"answers": np.log(expected / totals), "answer_counts": np.zeros(len(expected), np.uint8)}


@contextmanager
def no_scan():
    with (
        patch.object(Parser, "estimate", lambda self, spellings, meanings, is_part=False: meanings.min(axis=1)),
        patch.object(Likeness, "of", lambda self, spellings: np.zeros(len(spellings), np.float32)),
    ):
        yield


ABLATIONS = {
    "The whole engine": (by_ranker, nullcontext()),
    "No counts of past answers": (by_ranker, patch.dict(MODEL.priors, no_counts())),
    "No table of relations, but for one or two letters": (by_ranker, patch.object(Relations, "of", no_relations)),
    "No ranker": (by_chart, nullcontext()),
    "No ranker, and a shortlist by definition alone": (by_chart, no_scan()),
    "No ranker, and listed indicators for the tagger": (by_chart, patch.object(MODEL, "tagger", RoughPricer())),
    "No wordplay": (by_definition, nullcontext()),
}

if __name__ == "__main__":
    rows = [row for row in islice(read_rows(sys.argv[1]), int(sys.argv[2])) if isinstance(row, Row) and row.answer]
    warm_up()
    for name, (is_right, change) in ABLATIONS.items():
        _words_for.cache_clear()  # it holds priors
        with change, Pool() as pool:  # the workers are forked, and so inherit the change
            print(f"{np.mean(list(pool.map(is_right, rows))):6.1%}  {name}", flush=True)
