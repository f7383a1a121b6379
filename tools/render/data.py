"""A derivation as plain JSON data, and back."""

from typing import Any

from cluewright.engine.derivation import PIECES, Beliefs, Derivation, Indicator, Kind, Piece, Wordplay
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
        "beliefs": derivation.beliefs._asdict() | {"defining": list(derivation.beliefs.defining)},
    }


def from_data(data: Data) -> Derivation:
    """What was stored before steps had confidences is taken as sure."""
    beliefs = Beliefs(**data.get("beliefs", {}))
    return Derivation(
        letters=data["letters"],
        kind=Kind(data["kind"]),
        definitions=tuple(Phrase(**phrase) for phrase in data["definitions"]),
        wordplay=_node(data["wordplay"]) if data["wordplay"] else None,
        links=tuple(Phrase(**phrase) for phrase in data["links"]),
        cost=data["cost"],
        beliefs=beliefs._replace(defining=tuple(beliefs.defining)),
    )


def _node_data(node: Wordplay) -> Data:
    data = {"type": node.name, "letters": node.letters, "confidence": node.confidence}
    if isinstance(node, Piece):
        return {**data, "phrase": dict(vars(node.phrase))}
    indicator = node.indicator and {"phrase": dict(vars(node.indicator.phrase)), "role": node.indicator.role.name}
    return {**data, "parts": [_node_data(part) for part in node.parts], "indicator": indicator}


def _node(data: Data) -> Wordplay:
    confidence = data.get("confidence", 1.0)
    if data["type"] in _PIECES:
        return _PIECES[data["type"]](data["letters"], Phrase(**data["phrase"]), confidence=confidence)
    given = data["indicator"]
    indicator = Indicator(Phrase(**given["phrase"]), Role[given["role"]]) if given else None
    return _OPERATIONS[data["type"]](
        data["letters"], tuple(map(_node, data["parts"])), indicator, confidence=confidence
    )
