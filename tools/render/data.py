"""A derivation as plain JSON data, and back."""

from typing import Any

from cluewright.engine.derivation import PIECES, Derivation, Indicator, Kind, Piece, Wordplay
from cluewright.engine.devices.roles import Role
from cluewright.engine.devices.table import DEVICES
from cluewright.engine.words import Phrase

Data = dict[str, Any]

_PIECES: dict[str, type[Piece]] = {kind.name: kind for kind in PIECES}
_OPERATIONS = {device.name: device for device in DEVICES}


def to_data(derivation: Derivation) -> Data:
    return {
        "letters": derivation.letters,
        "kind": derivation.kind.value,
        "definitions": [dict(vars(phrase)) for phrase in derivation.definitions],
        "wordplay": _node_data(derivation.wordplay) if derivation.wordplay else None,
        "links": [dict(vars(phrase)) for phrase in derivation.links],
        "cost": float(derivation.cost),
    }


def from_data(data: Data) -> Derivation:
    return Derivation(
        letters=data["letters"],
        kind=Kind(data["kind"]),
        definitions=tuple(Phrase(**phrase) for phrase in data["definitions"]),
        wordplay=_node(data["wordplay"]) if data["wordplay"] else None,
        links=tuple(Phrase(**phrase) for phrase in data["links"]),
        cost=data["cost"],
    )


def _node_data(node: Wordplay) -> Data:
    data = {"type": node.name, "letters": node.letters}
    if isinstance(node, Piece):
        return {**data, "phrase": dict(vars(node.phrase))}
    indicator = node.indicator and {"phrase": dict(vars(node.indicator.phrase)), "role": node.indicator.role.name}
    return {**data, "parts": [_node_data(part) for part in node.parts], "indicator": indicator}


def _node(data: Data) -> Wordplay:
    if data["type"] in _PIECES:
        return _PIECES[data["type"]](data["letters"], Phrase(**data["phrase"]))
    given = data["indicator"]
    indicator = Indicator(Phrase(**given["phrase"]), Role[given["role"]]) if given else None
    return _OPERATIONS[data["type"]](data["letters"], tuple(map(_node, data["parts"])), indicator)
