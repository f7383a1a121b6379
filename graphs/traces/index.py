"""What a search of the traces reads, in place of every trace's file: a line for each, which can be made again."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cluewright.formats.clue import letters_of

FILE_NAME = "index-1.tsv"  # the number is the format's version
_PUNCTUATION = str.maketrans("“”„‐‑–—−", '"""-----', "'‘’`ʼ′")


def status_of(heading: Mapping[str, Any]) -> str:
    """How a run ended, without giving its answer away."""
    result = heading["result"]
    if heading["error"] or result is None:
        return "stopped" if heading["error"] else "replied"
    return "no answer" if result["answer"] is None else "proved" if result["proved"] else "not proved"


def entry_for(heading: Mapping[str, Any]) -> str:
    """Text that a search may match any part of, then labels that it must match whole."""
    answer = (heading["result"] or {}).get("answer") or ""
    labels = [
        heading["id"],
        heading["kind"],
        (heading["settings"] or {}).get("preset"),
        status_of(heading).replace("not ", "un").replace("no answer", "unanswered"),
        (heading["failures"] or heading["error"]) and "failed",
        heading["forked_from"] and f"fork {heading['forked_from'].partition(' at step')[0]}",
    ]
    text = f"{heading['title']} {answer} {letters_of(answer)}"
    return f"{_folded(text)}\t {_folded(' '.join(filter(None, labels)))} "


def matching(entries: Mapping[str, str], query: str) -> set[str]:
    """The names of the entries that have every word of the query."""
    found = set(entries)
    for word in set(_folded(query).split()):
        label = f" {word} "
        found = {name for name in found if label in entries[name] or word in entries[name].partition("\t")[0]}
    return found


def read_index(folder: Path) -> dict[str, str]:
    try:
        lines = (folder / FILE_NAME).read_text("utf-8", errors="replace").split("\n")
    except OSError:
        return {}
    # A line that was left half written lacks its last tab.
    return dict(line[:-1].split("\t", 1) for line in lines if line.count("\t") == 3 and line.endswith("\t"))


def add_to_index(folder: Path, entries: Iterable[tuple[str, str]]) -> None:
    """One appending write, so that writers need no lock. A search makes up for a line that is lost."""
    with suppress(OSError), (folder / FILE_NAME).open("ab", buffering=0) as file:
        file.write("".join(f"\n{name}\t{entry}\t" for name, entry in entries).encode(errors="replace"))


def trim_index(folder: Path, names: Collection[str]) -> None:
    """Forgets all but these traces."""
    kept = [(name, entry) for name, entry in read_index(folder).items() if name in names]
    (folder / FILE_NAME).unlink(missing_ok=True)
    add_to_index(folder, kept)


def _folded(text: str) -> str:
    """Without case, accents or apostrophes, and with plain quotes and dashes."""
    parts = unicodedata.normalize("NFKD", text.translate(_PUNCTUATION).casefold())
    return " ".join("".join(part for part in parts if not unicodedata.combining(part)).split())
