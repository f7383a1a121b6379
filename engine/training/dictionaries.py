"""Reads dictionaries: Debian's, and the table of glosses. Of a bilingual one, only the English side is used."""

import gzip
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

SHARED = Path("/usr/share")
DICTD = SHARED / "dictd"
LONGEST_TERM = 7  # in words
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}|(?<= )/\S+/")
_PLACEHOLDER = re.compile(r"/?\b(?:sth|sb)\b\.?|^ *(?:to be|to|an?|the) ")
_REFERENCE = re.compile(r"(as|See|Same as)\b")
_TERM = re.compile(r"[A-Za-z][A-Za-z' -]*")
# A gloss that only names another word, such as "plural of oak".
FORM_OF = re.compile(
    r"(?:\([^)]*\) )?[\w -]{0,60}?\b(plural|participle|tense|form|spelling|parative)\b[\w ]{0,30}? of ([\w'-]+)"
)
_DISUSED = re.compile(r"\([^)]*\b(obsolete|rare|dialectal)\b")
_SUBJECT = re.compile(r"^.{0,80}? (is|are|was|were) |^\d+ ")
_OF_A_PERSON = re.compile(r"(er|or|ess|ist|ian|poet|man)$")


class Sense(NamedTuple):
    """Words and phrases that share a meaning, and descriptions of it."""

    terms: list[str]
    glosses: list[str]


def _plain(text: str) -> str:
    return " ".join(_ASIDE.sub(" ", _ASIDE.sub(" ", text)).split()).strip(" .!?")


def _terms(texts: list[str]) -> list[str]:
    texts = [_plain(_PLACEHOLDER.sub("", _plain(text).replace("sb.'s", "one's"))) for text in texts]
    return list(dict.fromkeys(text for text in texts if _TERM.fullmatch(text) and text.count(" ") < LONGEST_TERM))


def _glosses(text: str) -> list[str]:
    parts = (part.strip() for part in _plain(text).split(";"))
    return [part for part in parts if part.isascii() and part[:1].isalpha() and not _REFERENCE.match(part)]


def _unzipped(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode("utf-8", "replace")


def _webster(path: Path) -> Iterator[Sense]:
    """An entry opens at the margin. Its senses are paragraphs, and so are its phrases, in braces."""
    headwords: list[str] = []
    for paragraph in _unzipped(path).split("\n\n"):
        text = " ".join(paragraph.split())
        if head := re.match(r"(\S[^\\\n]*) \\.*?\\[^\n]*(?:\n|$)", paragraph):
            headwords = _terms([head[1].lower()])
            text = re.sub(r"^.*\\[^.]*\.(?: [a-z&]+\.| &)*", "", _ASIDE.sub("", _ASIDE.sub("", text)))
        elif not re.match(r" {3}(\d+\.|\{|Syn:)", paragraph):
            continue
        if "[WordNet" in paragraph:
            continue
        if phrase := re.match(r"\{([^{}]+)\}[^,]*,(.*)", text):
            yield Sense(_terms([phrase[1].lower()]), _glosses(_first_sentence(phrase[2])))
        else:
            yield Sense(headwords, _glosses(_first_sentence(re.sub(r"^ *(\d+\.|Syn:)", "", text))))


def _first_sentence(text: str) -> str:
    return re.split(r"\.(?: |$)|; as,|--", _plain(text.replace("{", "").replace("}", "")))[0]


def _wiktionary(path: Path) -> Iterator[Sense]:
    """A headword with its pronunciation, then by turns a translation and the English sense that it translates."""
    headwords: list[str] = []
    is_gloss = False
    for line in _unzipped(path).splitlines():
        if head := re.match(r"(.+?) /.*/(?: <\w+>)?$", line):
            headwords, is_gloss = _terms([head[1]]), False
            yield Sense(headwords, [])
        elif re.match(r"\d+\. \S| \d+\.$", line) or not is_gloss:
            is_gloss = True
        else:
            yield Sense(headwords, _glosses(re.sub(r"^\w+: ", "", line)))


def _ding(path: Path) -> Iterator[Sense]:
    """German :: English, with bars between an entry's forms and examples, and semicolons between synonyms."""
    for line in path.read_text("utf-8").splitlines():
        for part in _plain(line.partition("::")[2]).split("|"):
            yield Sense(_terms(part.split(";")), [])


def _edict(path: Path) -> Iterator[Sense]:
    """Japanese, then English between slashes. A number in brackets opens another sense."""
    for line in path.read_text("euc-jp", "replace").splitlines():
        for sense in re.split(r"\(\d+\)", line.partition("/")[2]):
            yield Sense(_terms(sense.split("/")), [])


def _into_english(path: Path) -> Iterator[Sense]:
    """A foreign headword with its pronunciation, then translations, numbered or between commas."""
    for entry in re.split(r"(?m)^.* /.*/.*$", _unzipped(path))[1:]:
        yield Sense(_terms(re.split(r"\n(?:\d+\. )?|,", _ASIDE.sub("", entry))), [])


def wiktionary_senses(rows: Iterable[list[str]]) -> Iterator[Sense]:
    """From the table of glosses. A form of another word, or a sense that is out of use, has no description."""
    for term, _, gloss, origin in rows:
        if origin.startswith("wiktionary"):
            is_idle = FORM_OF.match(gloss) or _DISUSED.match(gloss)
            yield Sense(_terms([term]), [] if is_idle else _glosses(_first_sentence(gloss)))


def encyclopaedia_senses(rows: Iterable[list[str]]) -> Iterator[Sense]:
    """From the same table. What describes a person describes their surname too."""
    for term, _, gloss, origin in rows:
        if not origin.startswith("wiktionary"):
            is_category = origin == "wikipedia-vital"
            glosses = [] if is_category else _glosses(_first_sentence(_SUBJECT.sub("", _plain(gloss))))
            yield Sense(_terms([term]), glosses)
            if re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", term) and any(map(_OF_A_PERSON.search, glosses)):
                yield Sense(_terms(term.split()[1:]), glosses)


# By Debian package. The editions of Wiktionary differ in which senses they cover.
FILES: dict[str, tuple[Path, Callable[[Path], Iterator[Sense]]]] = {
    "dict-gcide": (DICTD / "gcide.dict.dz", _webster),
    "trans-de-en": (SHARED / "trans/de-en", _ding),
    "edict": (SHARED / "edict/edict", _edict),
    **{f"dict-freedict-eng-{to}": (DICTD / f"freedict-eng-{to}.dict.dz", _wiktionary) for to in ("fin", "bul", "jpn")},
    **{f"dict-freedict-{of}-eng": (DICTD / f"freedict-{of}-eng.dict.dz", _into_english) for of in ("epo", "hun")},
}
