"""Turns notation into priced facts for the grammar. What it says outright is cheap, and what it leaves out is dear."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from cluewright.engine.derivation import Abbreviation, Indicator, Kind, Literal, Piece, Synonym
from cluewright.engine.devices.roles import DEVICE_OF, SIGNALS, Role
from cluewright.engine.grammar.facts import Sounding
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.meaning.ruling import Flaw
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.formats.clue import Clue, letters_of
from cluewright.tools import dsl
from cluewright.tools.dsl import LONGEST_INDICATOR
from cluewright.tools.notation.syntax import EXAMPLE, Notation, NotationError, Term
from cluewright.tools.priced import DEAREST_DOUBT, PricedFacts, doubt
from cluewright.tools.rules import short_phrases
from cluewright.tools.verifier.evidence import soundings_for

# In nats.
QUOTED = -2.0  # a note that is just the clue's words
A_QUOTED_WORD = -0.15
NOTED = 0.0  # some of the words of a note
GUESSED = 1.5  # words that the notation does not point to
DEFINITION = 8.0  # for one that is not given: this is so that two of them do not crowd out the wordplay
UNKNOWN_ROLE = 1.5
FALSE_ROLE = 2.0
LONGEST_GUESS = 4  # words
MOST_SPOKEN = 16  # terms and pairs of them that may be said aloud
MOST_GUESSES = 400  # facts put to the judge

_CUTS = [role for role, device in DEVICE_OF.items() if device.family == "cut"]
_SWAPS = [Role.SUBSTITUTE, Role.BECOME]
_CONTAINERS = [Role.GOES_INSIDE, Role.GOES_OUTSIDE]
_SOUNDS = r"""["“]|[Ss]ound|[Hh]omophone|hear[d ]"""
# What the notation's own signs and words say is going on.
_ROLES_OF_SIGNS = {
    r"\*|[Aa]nag": [Role.ANAGRAM],
    r"[<←]|\b[Rr]ev(?:\b|ers(?!e anag))|backwards": [Role.REVERSE],
    r"[Rr]everse anag": [Role.REVERSE_ANAGRAM],
    r"[\[{][a-z]": [*_CUTS, *_SWAPS],
    r"[Hh]idden": [Role.SUBSTRING],
    r"[Ii]nitial|[Ff]irst letter|last letter|final letter|alternate|odd letter|even letter": _CUTS,
    r"minus|without|\bless\b|remov|delet|[A-Z)] ?[−–-] ?[A-Z(]": _CUTS,
    r"replac|instead|becom": _SWAPS,
    r"\bmov(?:e|ing)|\bcycl": [Role.MOVE],
    _SOUNDS: [Role.HOMOPHONE],
    r"[Ss]pooner": [Role.SPOONERISM],
}
_QUOTATION = re.compile(r"""["“]([^"”]+)["”]""")
_SAID_AS = re.compile(r"""["“](?P<said>[^"”]+)["”] ?= ?$""")


@dataclass
class Claims:
    notation: Notation
    clue: Clue
    words: Words
    answer: str  # with its word breaks
    lexicon: Lexicon

    def facts(self, definitions: Sequence[Phrase]) -> PricedFacts:
        says_how = self.implied_roles or any(self.lexicon.roles(phrase.text) for phrase in self.named)
        if not (self.notation.terms or says_how or self.notation.kind is not Kind.WORDPLAY):
            raise NotationError(f"it has no letters in capitals, as in {EXAMPLE}", self.notation.text, 0)
        pieces = {piece: cost for piece, cost in self._pieces().items() if piece.letters != self.letters}
        kinds = self._definitions(definitions), pieces, self._indicators(), self._soundings()
        return PricedFacts(self.clue, self.words, self.letters, self.lexicon, *kinds, is_stated=True)

    @cached_property
    def letters(self) -> str:
        return letters_of(self.answer)

    def _definitions(self, given: Sequence[Phrase]) -> dict[Phrase, float]:
        size = len(self.words)
        whole = self.words.phrase(0, size)
        if self.notation.kind is Kind.CRYPTIC_DEFINITION and not self.notation.terms:
            return {whole: QUOTED}
        # With the word at its inner edge. If that is a link, the phrase is no definition unless the judge says so.
        ends = {self.words.phrase(0, cut): cut - 1 for cut in range(1, size)}
        ends |= {self.words.phrase(cut, size): cut for cut in range(1, size)}
        # Letters that are the whole answer, as in REST LESS (have fewer breathers), make a second definition.
        seconds = [
            place for term in self.notation.terms if self._spelling(term) == self.letters for place in self.quoted(term)
        ]
        if given and (len(given) > 1 or self.notation.kind is not Kind.DOUBLE_DEFINITION):
            found = dict.fromkeys(seconds, NOTED) | dict.fromkeys(given, QUOTED)
        else:
            rulings = self.lexicon.rulings((phrase.text, self.answer) for phrase in ends)
            found = {
                end: DEFINITION + doubt(ruling) - A_QUOTED_WORD * len(end.indexes)
                for (end, edge), ruling in zip(ends.items(), rulings, strict=True)
                if ruling.is_sure or len(end.indexes) == 1 or not is_link(self.words.keys[edge])
            }
            found |= dict.fromkeys([*seconds, *given], QUOTED)
        return found | {whole: QUOTED} if self.notation.kind is Kind.AND_LIT else found

    def quoted(self, term: Term) -> list[Phrase]:
        """Where the clue has the term's note, or what stands between the note's commas."""
        note = re.split("[*<]", term.note)[0]  # what follows is an indicator
        fragments = [note, *re.split(r"""[,;="“”()–—]|i\.e\.""", note)]
        return list(dict.fromkeys(place for each in fragments for place in self.words.find(each)))

    def is_literal(self, term: Term) -> bool:
        return all(map(self.words.find, term.mention.words)) or bool(self.words.find(term.letters))

    def _within(self, text: str) -> list[Phrase]:
        """The phrases of the clue that some text quotes."""
        said = f" {' '.join(Words(text).keys)} "
        phrases = short_phrases(self.words, LONGEST_INDICATOR)
        return [each for each in phrases if f" {' '.join(self.words.keys[each.start : each.end])} " in said]

    def _pieces(self) -> dict[Piece, float]:
        stated: dict[tuple[Phrase, str], float] = {}
        guessed: dict[tuple[Phrase, str], float] = {}
        anywhere = list(short_phrases(self.words, LONGEST_GUESS))
        for term in (term for term in self.notation.terms if "read as" not in term.note):  # lifted and separated
            spelt = self._spelling(term)
            quoted, noted = self.quoted(term), self._within(term.note)
            if not quoted and not term.is_aside and not self.is_literal(term):
                guessed |= {(phrase, spelt): GUESSED for phrase in anywhere} | guessed
            parts = self._parts(term)
            guessed |= {(phrase, part): GUESSED for phrase in noted or anywhere for part in parts} | guessed
            guessed |= {(phrase, spelt): NOTED for phrase in noted}
            for phrase in quoted:
                is_first = key_of(term.note).startswith(key_of(phrase.text))
                cost = (QUOTED if is_first else QUOTED / 2) + A_QUOTED_WORD * len(phrase.indexes)
                stated[phrase, spelt] = cost
        for said in map(letters_of, _QUOTATION.findall(self.notation.text)):
            if said and not any((phrase, said) in stated for phrase in anywhere) and not self.words.find(said):
                guessed |= {(phrase, said): GUESSED for phrase in anywhere} | guessed
        likeliest = sorted(guessed, key=lambda pair: (guessed[pair], len(pair[0].indexes)))[:MOST_GUESSES]
        pairs = [pair for pair in dict.fromkeys([*stated, *likeliest]) if key_of(pair[0].text) != pair[1]]
        found: dict[Piece, float] = {}
        for pair, ruling in zip(pairs, self.lexicon.rulings((place.text, each) for place, each in pairs), strict=True):
            kind = Abbreviation if ruling.is_abbreviation else Synonym
            if pair in stated or guessed[pair] < GUESSED or ruling.flaw in (None, Flaw.INFLECTION):
                found[kind(pair[1], pair[0])] = stated[pair] if pair in stated else guessed[pair] + doubt(ruling)
        self._check_notes(found)
        return found

    def _spelling(self, term: Term) -> str:
        """In `"sword" = SOARED (weapon)`, the note is about the word in quotation marks."""
        said = _SAID_AS.search(self.notation.text[: term.place.start])
        return said and letters_of(said["said"]) or term.letters

    def _parts(self, term: Term) -> list[str]:
        """What else of a term may be a piece: each of its words, and any letters that it drops but does not explain."""
        written = self.notation.text[term.place.start : term.place.stop]
        if self.is_literal(term) and term.mention.kept == term.letters:
            return []
        dropped = list(map(letters_of, re.findall(r"[\[{](.*?)[\]}]", written)))
        named = {other.letters for other in self.notation.terms}
        parts = [*term.mention.words, *(each for each in dropped if len(each) <= LONGEST_GUESS)]
        return [part for part in parts if part and part not in named and not self.words.find(part)]

    def _check_notes(self, pieces: dict[Piece, float]) -> None:
        """A note that quotes nothing may be a paraphrase, if the lexicon knows where the letters come from."""
        for term in self.notation.terms:
            if key_of(term.note) and not (
                term.is_aside or self.is_literal(term) or self._within(term.note) or re.search(_SOUNDS, term.note)
            ):
                sources = [piece.phrase.text for piece in pieces if piece.letters == term.letters]
                rulings = self.lexicon.rulings((source, term.letters) for source in sources)
                if term.letters != self.letters and not any(ruling.is_vouched for ruling in rulings):
                    raise self.notation.error(f'"{term.note}" is not in the clue', term)

    @cached_property
    def _joining_words(self) -> str:
        return re.sub(r"[\[{].*?[\]}]|\b[A-Z]+\b", "|", self.notation.outline)

    @cached_property
    def named(self) -> set[Phrase]:
        """The clue's phrases that stand in the notation, other than as letters."""
        texts = [*self.notation.notes, *self._joining_words.split("|")]
        return {phrase for text in texts for phrase in self._within(text)}

    @cached_property
    def implied_roles(self) -> set[Role]:
        """A gloss such as "sound" or "moving" is only the clue's word, and says nothing of devices."""
        text = self.notation.text
        for term in self.notation.terms:
            if self.words.find(term.note) and not term.note.startswith(("*", "<")):
                text = text.replace(f"({term.note})", "()")
        roles = {role for signs, each in _ROLES_OF_SIGNS.items() if re.search(signs, text) for role in each}
        if len(self.notation.terms) > 1 and re.search("[a-z]", self._joining_words):
            roles |= {*_CONTAINERS, Role.AFTER, Role.BEFORE}
        return roles

    def _indicators(self) -> dict[Indicator, float]:
        found = {}
        implied = self.implied_roles
        open_roles = sorted(role for role in implied if self._is_open_to(role))
        for phrase in short_phrases(self.words, LONGEST_INDICATOR):
            is_named, known, size = phrase in self.named, self.lexicon.roles(phrase.text), len(phrase.indexes)
            cost = NOTED + A_QUOTED_WORD * size if is_named else GUESSED - A_QUOTED_WORD * size
            for role in known:
                if role in implied or SIGNALS[role].pattern and is_named:
                    found[Indicator(phrase, role)] = cost - 1
                elif is_named or role in (Role.AFTER, Role.BEFORE):
                    found[Indicator(phrase, role)] = max(cost, NOTED) + 0.5
            if is_named or size <= LONGEST_GUESS and not all(map(is_link, self.words.keys[phrase.start : phrase.end])):
                # A known indicator takes in no further word unless the notation says so.
                inner = set() if is_named else self._roles_within(phrase)
                for role in (role for role in open_roles if role not in (*known, *inner)):
                    is_false = self.lexicon.never_indicates(phrase.text, [role])
                    if not (is_false and is_link(key_of(phrase.text))):
                        found[Indicator(phrase, role)] = cost + UNKNOWN_ROLE + FALSE_ROLE * is_false
        return found

    def _roles_within(self, phrase: Phrase) -> set[Role]:
        written = self.words.written[phrase.start : phrase.end]
        return {role for word in written if not is_link(key_of(word)) for role in self.lexicon.roles(word)}

    def _is_open_to(self, role: Role) -> bool:
        """Whether an unknown word could have the role. A cut must be one that the square brackets show."""
        device = DEVICE_OF[role]
        if "find" in vars(device):  # these need words that spell out what they do
            return False
        runs = [self.notation.text[term.place.start : term.place.stop] for term in self.notation.terms]
        cuts = [cut for run in runs for cut in (run, *run.split()) if re.search("[a-z]", cut)]
        if not cuts or role not in (*_CUTS, *_SWAPS):
            return True
        if device.names_letters:
            return any(term.is_aside for term in self.notation.terms) or not re.search(r"^[\[{]|[\]}]$", cuts[0])
        indicator = Indicator(Phrase(0, 0, ""), role)
        wholes = (Literal(letters_of(cut), Phrase(0, 0, re.sub(r"[\[\]{}]", "", cut))) for cut in cuts)
        kept = ("".join(re.findall("[A-Z]", cut)) for cut in cuts)
        return any(
            made and device(made, (whole,), indicator).alignments for made, whole in zip(kept, wholes, strict=True)
        )

    def _soundings(self) -> dict[Sounding, float]:
        known = {role for phrase in self.named for role in self.lexicon.roles(phrase.text)}
        terms = [term.letters for term in self.notation.terms]
        said = [text.split() for text in _QUOTATION.findall(self.notation.text)]
        spoken = [*(term.mention.words for term in self.notation.terms), *said, *pairwise(terms)]
        spoken = list(dict.fromkeys(map(tuple, spoken)))[:MOST_SPOKEN]
        found: dict[Sounding, float] = {}
        for function, device in dsl.SOUNDED.items():
            role = Role[device.signals[0].role]
            for parts in spoken if role in self.implied_roles | known else ():
                text = " ".join(map(letters_of, parts))
                for result, cost in self._results(function, text, terms, role in self.implied_roles):
                    found |= dict.fromkeys(soundings_for(device, text, result), cost)
        return dict(sorted(found.items(), key=lambda each: each[1])[:MOST_GUESSES])

    def _results(self, function: str, spoken: str, terms: list[str], is_sure: bool) -> Iterator[tuple[str, float]]:
        """What the words may be taken to sound like: any term, or any stretch of the answer."""
        size = len(self.letters)
        spans = (span for span in combinations(range(size + 1), 2) if abs(span[1] - span[0] - len(spoken)) <= 4)
        for result in dict.fromkeys([self.letters, *terms, *(self.letters[start:end] for start, end in spans)]):
            if result == letters_of(spoken):
                continue
            if dsl.SOUNDED[function].holds(self.lexicon, spoken, result):
                yield result, NOTED
            elif is_sure and (result in (self.letters, *terms) or _look_alike(result, letters_of(spoken))):
                yield result, DEAREST_DOUBT + 0.3 * abs(len(result) - len(letters_of(spoken)))


def _look_alike(one: str, other: str) -> bool:
    return 2 * len(set(one) & set(other)) >= len(set(other))
