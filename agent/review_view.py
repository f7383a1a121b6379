"""A checked clue or puzzle in words, for the terminal and the chat."""

from collections.abc import Iterator, Mapping
from typing import Any

from cluewright.formats.text import counted, in_words


def review_lines(review: Mapping[str, Any]) -> Iterator[str]:
    """`review` has the fields of `check --json`."""
    faults, verdict = review["faults"], review["verdict"]
    yield f"{review['clue']} ({review['enumeration']})"
    if faults:
        yield f"{review['answer']}: {counted(len(faults), 'fault')}"
        yield from (f"  {fault['code']}: {fault['message']}" for fault in faults)
    elif verdict in ("proved", "assumed"):
        standing = "proved" if review["proved"] else "sound if you can confirm the following"
        yield f"{review['answer']}: no fault found, and {standing}"
        yield from (f"  to confirm: {each['text']}" for each in review["assumptions"])
        yield f"  {review['explanation']}"
    else:
        yield f"{review['answer']}: no fault found, but I could not follow all of it, which may be my ignorance"
        yield f"  {review['explanation']}"


def puzzle_lines(result: Mapping[str, Any]) -> Iterator[str]:
    entries = result["entries"]
    for entry in entries:
        label = f"{entry['number']} {entry['direction']}"
        lines = [f"not checked: {entry['error']}"] if "error" in entry else list(review_lines(entry))
        yield f"{label}  {lines[0]}"
        yield from (f"  {line}" for line in lines[1:])
        yield ""
    faulty = [f"{entry['number']} {entry['direction']}" for entry in entries if entry.get("faults")]
    yield f"Faults in {len(faulty)} of {counted(len(entries), 'clue')}{': ' * bool(faulty)}{', '.join(faulty)}"
    yield f"Devices: {', '.join(f'{name} {count}' for name, count in result['devices'].items())}"
    for kind in ("indicator", "abbreviation"):
        for each in result[f"repeated_{kind}s"]:
            yield f'Repeated {kind}: "{each["words"]}" ({each["meaning"]}) in {in_words(each["clues"])}'
