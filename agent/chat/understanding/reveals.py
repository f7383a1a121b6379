"""Only a plain request reveals an answer. This is a second opinion on the tagger's, and it can only say no."""

from collections.abc import Sequence
from difflib import get_close_matches

from cluewright.agent.chat.understanding.tagger import Clause, Reading

REVEALS = ("reveal", "fill")
PLAIN = 0.9
LEAST_FOR_EACH_WORD = 0.6
# Words that refuse, put off, suppose or ask for less than all.
_HEDGING = (
    "no not never dont dnt didnt doesnt wont wouldnt shouldnt mustnt neednt cant cannot isnt aint nor neither without"
    " stop avoid hide keep except yet later soon tomorrow if unless until till when before after once whether should"
    " shall might almost nearly tempted kidding joking jk rather instead part partly bit half some first last hint"
    " hints nudge how why about"
)
_IDLE = "just please pls really actually simply now then already oh ok okay well so and go on fine right maybe kindly"
_HEDGES, _ASIDES = frozenset(_HEDGING.split()), frozenset(_IDLE.split())
# These say that the user is beaten, so their "no" and "can't" refuse nothing.
_COMPLAINTS = ("stuck", "weary")
_MAY_STAND_BESIDE = (*_COMPLAINTS, "chatter", "thanks", "greet", "yes", "go_on", "rule_out", "letters", "pattern")
_MAY_COME_BEFORE = (*_MAY_STAND_BESIDE, "wait", "no")
_MANNERS = ("if you can", "if you would", "if you dont mind", "if possible")


def is_plain(request: Clause, clauses: Sequence[Clause], reading: Reading) -> bool:
    words = [at for at in request.places if reading.tokens[at].shape != "mark"]
    # Whether "just" or "please" belongs to the request is no doubt about the request.
    chances = (reading.chance_of(request.label) + reading.chance_of("chatter"))[words]
    if chances.mean() < PLAIN or min(float(chances.min()), request.confidence) < LEAST_FOR_EACH_WORD:
        return False
    tokens = [reading.tokens[at] for at in request.places if reading.slot_at(at) == "none"]
    keys = ["," if token.shape == "mark" else _respelt(token.key, reading) for token in tokens]
    if not reading.tagger.plain_runs.issuperset(runs_of(keys)):
        return False
    is_echo = any(token.key == "?" for token in reading.tokens[words[-1] + 1 : words[-1] + 2])
    for clause in clauses:
        if is_echo and clause.places[0] > words[-1] and clause.label in ("chatter", "stuck") and " " in clause.text:
            return False  # "Solve it? I'm trying"
        is_before = clause.places[0] < request.places[0]
        if clause.label not in (request.label, *(_MAY_COME_BEFORE if is_before else _MAY_STAND_BESIDE)):
            return False
        is_apart = is_before and _is_parted(reading, clause, words[0])
        if not (is_apart or clause.label in _COMPLAINTS and clause.confidence > PLAIN) and _hedges(clause, reading):
            return False
    return True


def runs_of(keys: Sequence[str]) -> list[str]:
    """A request's runs of three words. It is plain only if the wordings' requests for an answer have every one."""
    runs = []
    for phrase in " ".join(key for key in keys if key not in _ASIDES).split(","):
        words = phrase.split()
        words = ["^"] * (words[:1] == ["i"]) + words  # "I see the answer" is not "can I see the answer"
        runs += [" ".join(words[at : at + 3]) for at in range(max(1, len(words) - 2)) if words]
    return runs


def _respelt(key: str, reading: Reading) -> str:
    if reading.tagger.knows(key):
        return key
    return next(iter(get_close_matches(key, set(" ".join(reading.tagger.plain_runs).split()), 1, 0.8)), key)


def _hedges(clause: Clause, reading: Reading) -> bool:
    keys = [reading.tokens[at].key for at in clause.places if reading.tokens[at].shape != "mark"]
    text = " ".join(keys)
    for manners in _MANNERS:
        text = text.replace(manners, "")
    return not _HEDGES.isdisjoint(text.split())


def _is_parted(reading: Reading, clause: Clause, request: int) -> bool:
    """Whether punctuation parts the clause's last hedge from the request, as in "no more hints, tell me"."""
    hedge = max((at for at in clause.places if reading.tokens[at].key in _HEDGES), default=clause.places[0])
    return any(token.key in (",", ".", "!", ";", "-") for token in reading.tokens[hedge:request])
