"""Solvers' terms. No meaning has a worked example, which could be the answer to someone's clue."""

import re

from cluewright.engine.words import key_of

# The first name is the usual one.
GLOSSARY = {
    "definition|def": "The definition is the part of a clue that simply means the answer, nearly always at one end.",
    "wordplay": "The wordplay is the part of a clue that spells the answer out of other words' letters.",
    "indicator|signal word": "An indicator says what to do with other words: jumble, reverse, insert or trim.",
    "anagram indicator|anagrind": "An anagram indicator, or anagrind, suggests disorder, as a sign to jumble.",
    "fodder|anagram fodder|anagrist": "Fodder is the words of a clue whose own letters are used, as in an anagram.",
    "device": "A device is one kind of wordplay, such as an anagram, a charade or a container.",
    "building block|piece": "A building block is a short run of letters that some of the clue's words stand for.",
    "link word|link|connector": 'A link word, such as "for" or "gives", only joins the definition to the wordplay.',
    "surface|surface reading": "The surface is how a clue reads as an ordinary sentence. It is there to mislead.",
    "charade|word sum": "In a charade, shorter words or abbreviations are clued one by one and set end to end.",
    "container|insertion|envelope": 'In a container, one piece goes inside another, after a word like "holding".',
    "anagram": "In an anagram, some of the clue's own letters are rearranged.",
    "indirect anagram": "An indirect anagram jumbles a synonym, not the clue's own letters. It is held to be unfair.",
    "hidden word|hidden|lurker": "A hidden word, or lurker, is spelt out inside the clue, often across a space.",
    "rekrul": "A rekrul is a hidden word that runs backwards.",
    "reversal": 'In a reversal, a piece is read backwards, after a word like "returning", or "up" in a down clue.',
    "deletion|subtraction": "In a deletion, letters are taken from a word: its head, tail or heart, or a named piece.",
    "beheadment": "A beheadment drops a word's first letter.",
    "curtailment": "A curtailment drops a word's last letter.",
    "substitution": "In a substitution, one letter or piece of a word is swapped for another.",
    "cycling": "In cycling, letters move from one end of a word to the other, keeping their order.",
    "acrostic|initialism": 'An acrostic takes the first letter of each word, after a sign like "initially".',
    "homophone|sounds like": 'A homophone sounds like another word, after a sign like "we hear" or "reportedly".',
    "spoonerism": "In a spoonerism, two words swap their opening sounds. The clue nearly always names Spooner.",
    "palindrome": 'A palindrome reads the same in both directions, after a sign like "either way".',
    "double definition|dd|double def": "A double definition is two meanings of one answer, with no wordplay.",
    "cryptic definition|cd": "A cryptic definition has no wordplay: the whole clue is a punning description.",
    "&lit|and lit|all-in-one": 'In an &lit ("and literally so"), the whole clue is both definition and wordplay.',
    "definition by example|dbe": 'A definition by example names one of a kind, and marks it with "perhaps" or "say".',
    "lift and separate": "To lift and separate is to split a familiar phrase, whose halves do different jobs.",
    "abbreviation": "An abbreviation is a letter or two that stands for a word by convention, such as N for north.",
    "enumeration": "The enumeration is the number in brackets: the length of each word of the answer.",
    "crosser|checker|crossing letter": "A crosser, or checker, is a letter that two answers share.",
    "unch|unchecked letter": "An unch is an unchecked square: one that belongs to a single answer.",
    "light": "A light is the run of white squares that holds one answer.",
    "setter|compiler": "The setter writes the puzzle. In a clue, the word often stands for I or ME.",
    "parse|parsing": "To parse a clue is to say what each of its words does.",
    "biff|biffing": "To biff an answer is to bung it in from the definition, without seeing the wordplay.",
    "nina": "A Nina is a message hidden in the finished grid.",
    "pangram": "A pangram is a grid that uses every letter of the alphabet.",
    "ximenean": "A Ximenean clue keeps the rules of the setter Ximenes: it says exactly what it means, however slyly.",
    "proof": "A proof states each step of a parse as a line of Python, which the verifier checks.",
}
_MEANINGS = {key_of(name): meaning for names, meaning in GLOSSARY.items() for name in names.split("|")}


def meaning_of(term: str) -> str | None:
    key = key_of(re.sub(r"(?i)^(?:an?|the) | clues?$", "", term))
    return _MEANINGS.get(key) or _MEANINGS.get(key.removesuffix("S"))


def terms_in(hint: str) -> list[str]:
    """The meanings of the terms that a hint uses, apart from the clue's own words."""
    text = re.sub(r'"[^"]*"', "", hint).replace("signals", "indicator").replace("abbreviated", "abbreviation")
    text = re.sub("gives a word|supplies", "building block", text)
    return [meaning for names, meaning in GLOSSARY.items() if re.search(rf"(?<!\w){names.split('|')[0]}\b", text)]
