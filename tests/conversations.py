"""Runs conversations in hint mode, and says how each one's last reply falls short."""

import json
import re
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def read_cases(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def shortfalls(sessions, case):
    """`says` and `never` are whole words of the reply; the rest describes the card that /status then gives."""

    def say(message):
        return sessions.say(case["id"], {"message": message, "hints_first": True})

    def of_reply(reply, expect):
        def has(word):
            return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", reply, re.IGNORECASE))

        return [
            *(f"no {word} in {reply!r}" for word in expect.get("says", ()) if not has(word)),
            *(f"{word} in {reply!r}" for word in expect.get("never", ()) if has(word)),
        ]

    for message in case["before"]:
        say(message)
    expect, reply = case["expect"], say(case["say"])["reply"]
    card = say("/status")["card"] or {"spans": [], "level": 0, "squares": []}
    found = {
        "clue": "".join(span["text"] for span in card["spans"]),
        "level": card["level"],
        "letters": "".join(square["letter"] or "?" for square in card["squares"]),
    }
    faults = of_reply(reply, expect)
    faults += [
        f"{name} is {value!r} after {reply!r}" for name, value in found.items() if expect.get(name, value) != value
    ]
    faults += [f"level is {card['level']} after {reply!r}"] * (card["level"] > expect.get("max_level", 6))
    if then := expect.get("then"):
        faults += of_reply(say(then["say"])["reply"], then)
    return faults
