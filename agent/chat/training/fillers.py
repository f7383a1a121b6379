"""The values that go into wordings: answers, letters, entries and clues, as people type them."""

import re
import string
from collections.abc import Collection, Sequence
from random import Random

from cluewright.agent.chat.training.templates import LabelledText
from cluewright.formats.clue import Clue, letters_of

SHARE_THAT_SOUND_LIKE_REQUESTS = 0.5
_BREAK = re.compile(r".{2,30}[:?!–—] |(?:\S+ ){1,3}[A-Z][a-z]")


class Fillers:
    def __init__(
        self, clues: Sequence[Clue], answers: Sequence[str], chat_words: Collection[str], chance: Random
    ) -> None:
        self._clues, self._chance = clues, chance
        self._answers = sorted(set(answers))
        self._singles = [answer for answer in self._answers if answer.isalpha()]
        by_opening: dict[str, list[Clue]] = {}
        for clue in clues:
            if (opening := letters_of(clue.text.split()[0]).lower()) in chat_words:
                by_opening.setdefault(opening, []).append(clue)
        self._lookalikes = [group for group in by_opening.values() if len(group) > 3] or [list(clues)]
        # A pause near the start, or a name after a few words, looks like the end of a request.
        self._lookalikes += (
            len(self._lookalikes) // 3 * [[each for each in clues if _BREAK.match(each.text)] or [*clues]]
        )
        self._makers = {
            "word": lambda: self._typed(chance.choice(self._answers), 0.55),
            "single": lambda: self._typed(self._single(), 0.65),
            "piece": lambda: self._typed(self._piece(), 0.7),
            "affix": lambda: self._typed(self._single()[: chance.randint(1, 6)], 0.65),
            "spelt": lambda: self._typed(chance.choice((" ", " ", "-", ", ", " and ")).join(self._piece()), 0.8),
            "letter": lambda: self._typed(chance.choice(string.ascii_uppercase + "AAAEEIIOST"), 0.65),
            "noun": lambda: self._typed(self._single(), 0.15),
            "quoted": lambda: f'"{chance.choice(self._answers).lower()}"',
            "short": lambda: self._typed(self._phrase(1 + (chance.random() < 0.15)), 0.08),
            "phrase": lambda: self._typed(self._phrase(chance.choice((1, 1, 1, 2, 2, 3))), 0.05, quoted=0.35),
            "fodder": self._fodder,
            "pattern": self._pattern,
        }

    def __call__(self, name: str, label: str) -> list[LabelledText]:
        chance = self._chance
        if name in ("clue", "bare clue"):
            return self.clue(with_length=name == "clue")
        if name == "enum":
            return [LabelledText("(5)", label, "number")]
        if name == "entry":
            way = chance.choice((" across", " down", " across", " down", "a", "d", "A", "D", "ac", " dn", "-down"))
            number = chance.choice(("one", "two", "five", "nine", "twelve")) if way[0] == " " else "7"
            return [LabelledText(f"{number if chance.random() < 0.1 else 12}{way}", label, "entry")]
        if name == "gibberish":
            return [LabelledText(" ".join(self._phrase(1) for _ in range(chance.randint(3, 6))), label)]
        text = self._makers[name]()
        if text[0] == '"':
            return [LabelledText('"', label), LabelledText(text.strip('"'), label, "text"), LabelledText('"', label)]
        return [LabelledText(text, label, "text")]

    def clue(self, with_length: bool = True) -> list[LabelledText]:
        chance = self._chance
        sounds_like_request = chance.random() < SHARE_THAT_SOUND_LIKE_REQUESTS
        text = chance.choice(chance.choice(self._lookalikes) if sounds_like_request else self._clues).text
        text = text.lower() if chance.random() < 0.1 else text[0].upper() + text[1:]
        if chance.random() < 0.05:
            text = f"{chance.choice(('12', '12.', '12a', '12 across', '3 down:', '3d.'))} {text}"
        if not with_length:
            return [LabelledText(text, "clue")]
        if chance.random() > 0.08:
            return [LabelledText(f"{text} (5)" if chance.random() > 0.04 else f'"{text}" (5)', "clue")]
        before, after = chance.choice(
            [(",", "letters"), ("-", "letters"), ("", "letters"), (". It's", "letters"), (",", "letters long")]
            + [("in", "letters"), (",", ""), ("-", ""), ("", ""), ("(", "letters)"), (".", "letters")]
        )
        number = chance.choice(("7", "7", "7", "7", "7", "seven", "five", "six")) if after else "7"
        if before == "(":
            return [LabelledText(f"{text} ({number} letters)", "clue")]
        return [
            LabelledText(f"{text} {before}", "clue"),
            LabelledText(number, "clue", "number"),
            LabelledText(after, "clue"),
        ]

    def _typed(self, text: str, capitals: float, quoted: float = 0.05) -> str:
        roll = self._chance.random()
        text = text.upper() if roll < capitals else text.capitalize() if roll > 0.93 else text.lower()
        return f'"{text}"' if self._chance.random() < quoted else text

    def _single(self) -> str:
        return self._chance.choice(self._singles)

    def _piece(self) -> str:
        word, size = self._single(), self._chance.randint(2, 4)
        return word[:size] if self._chance.random() < 0.5 else word[-size:]

    def _phrase(self, size: int) -> str:
        words = [word for word in self._chance.choice(self._clues).text.split() if word.isalpha()] or ["time"]
        start = self._chance.randrange(max(1, len(words) - size + 1))
        return " ".join(words[start : start + size])

    def _fodder(self) -> str:
        chance = self._chance
        jumble = "".join(chance.sample(word := self._single(), len(word)))
        return self._typed(chance.choice((jumble, word, self._phrase(1), self._phrase(2), self._phrase(3))), 0.4)

    def _pattern(self) -> str:
        """The tagger sees only that a token is a pattern, so few are needed."""
        return self._chance.choice(("C?R???",) * 12 + ("R?? T???", "??? ?A??", "RED ?A??", "?E? TAPE"))
