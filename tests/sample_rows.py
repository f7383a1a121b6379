"""A small data set to evaluate."""

import json

ROWS = [
    {"clue": "Beer holding bishop is competent", "enumeration": "4", "answer": "ABLE", "quick": True},
    {"clue": "Bloody record bureaucracy", "enumeration": "3,4", "answer": "RED TAPE", "quick": True},
    {"clue": "Listen, shattered and quiet", "enumeration": "6", "answer": "SILENT", "quick": False},
    {"clue": "Vehicle and dog make floor covering", "enumeration": "6", "answer": "QZXJKV", "quick": False},
]


def save(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return str(path)
