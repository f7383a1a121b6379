"""Turns text from web pages, word processors and puzzle files into one plain line."""

import html
import re
import unicodedata
from collections.abc import Sequence

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,30});")
# Tags are known by name, since a clue may well say "a<b and c>d" or "<gasp>".
_ATTRIBUTES = r"(?:\s+[\w-]+=[^<>]{0,500})?\s*/?>"
_BREAK = re.compile(rf"</?(?:br|p|div|li|ul|ol|td|tr|h\d){_ATTRIBUTES}", re.IGNORECASE)
_STYLE = re.compile(
    rf"</?(?:a|b|i|u|s|em|strong|span|sub|sup|font|small|big|strike|del|ins|mark|code|cite|img){_ATTRIBUTES}",
    re.IGNORECASE,
)
_SCRIPT = re.compile(r"<(sup|sub)>([\d+-]{1,20})</\1>", re.IGNORECASE)
_SCRIPTS = {"sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"), "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋")}
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_EMOJI_JOINER = "\u200d"


def plain_text(text: str) -> str:
    """`text` without markup, control codes and invisible characters. Accents, quotes, dashes and emoji stay."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _SCRIPT.sub(lambda raised: raised[2].translate(_SCRIPTS[raised[1].lower()]), text)  # 10³ is not 103
    text = " ".join(_STYLE.sub("", _BREAK.sub(" ", _COLOUR.sub("", text))).split())
    if text.isascii() and text.isprintable():
        return text
    visible = "".join(
        character
        for before, character in zip(" " + text, text, strict=False)
        if unicodedata.category(character) not in ("Cc", "Cf", "Cs")
        or (character == _EMOJI_JOINER and unicodedata.category(before) in ("So", "Sk", "Mn"))
    )
    return " ".join(unicodedata.normalize("NFC", visible.translate(_FULL_WIDTH)).split())


def in_words(items: Sequence[str], most: int = 6, last: str = "and") -> str:
    """'a, b and c', or 'a, b and 5 more'."""
    shown = [*items[:most], f"{len(items) - most} more"] if len(items) > most + 1 else items
    return f" {last} ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def quoted(value: object) -> str:
    """A user's value as an error message shows it: short, and on one line."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
