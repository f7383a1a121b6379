"""The closed set of link words: the only words that may stand idle in a proved clue."""

from cluewright.engine.words import Words

MOST_LINKS_IN_A_ROW = 3

# No word here may tell the solver to do something to letters or to reorder them ("after", "about", "without").
_LINKS = """
    a, an, the, 's,
    and, plus, with, then, also, or, but, as, at, by, of, in, for, from, to, on, into, via, when, where, while, so,
    thus, if, though, yet, that, this, which, what, who, it, here, there,
    perhaps, maybe, possibly, for example, for instance,
    is, are, was, were, be, being, been, has, have, had, having, can, could, may, might, must, should, will, would,
    it'll, that'll, you'll, you'd, we have, we get, we see, we find, you get, you have, you see, you find,
    make, makes, making, made, get, gets, getting, got, give, gives, giving, given, bring, brings, bringing,
    produce, produces, producing, produced, create, creates, creating, created, form, forms, forming, formed,
    provide, provides, providing, provided, yield, yields, yielding, generate, generates, generating,
    become, becomes, becoming, cause, causes, causing, show, shows, showing, shown,
    reveal, reveals, revealing, revealed, offer, offers, offering, supply, supplies, supplying, supplied,
    deliver, delivers, delivering, presents, presenting, constitutes, constituting, gain, gains, gaining,
    find, finds, finding, found, see, sees, seen, need, needs, needing, needed,
    require, requires, requiring, required, take, takes, taking, taken, use, uses, using, used, means, meaning,
    identify, identifies, identifying, indicate, indicates, indicating, suggests, suggesting, displays, displaying,
    prove, proves, proving, obtain, obtains, obtained, achieve, achieves, appears, appearing,
    join, joins, joining, joined, meet, meets, meeting, met, beside, alongside, next to, together with, along with,
    add, adds, adding, added, attached to, applied to, accompanied by, accompanying, accompany, accompanies,
    too, wanted,
    giving rise to, gives rise to, give rise to,
    put with, put together, go with, goes with, going with, go to, goes to, going to,
    lead to, leads to, leading to, result in, results in, resulting in, comes from, coming from, comes to, coming to
"""
_PHRASES = frozenset(tuple(Words(link).keys) for link in _LINKS.split(","))
_KEYS = frozenset(map("".join, _PHRASES))


def is_link(key: str) -> bool:
    """Whether the word or phrase with this key may stand idle."""
    return key in _KEYS


def are_link(words: Words, start: int, end: int) -> bool:
    """As `is_link`, but word for word: "he re" is not "here", and a lone S is not 's."""
    keys = tuple(words.keys[start:end])
    return keys in _PHRASES and (keys != ("S",) or words.is_clitic(start))
