"""Reads data that another release stored, which may lack some of today's fields and have others."""

from collections.abc import Mapping
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from cluewright.models.settings import ModelSettings, Settings, load_settings


def filled(kind: Any, value: Any) -> Any:
    """A record of this `TypedDict`, or a list of them, with an empty value in each required field that it lacks."""
    if isinstance(value, list) and get_origin(kind) is list:
        return [filled(get_args(kind)[0], each) for each in value]
    if not (isinstance(value, dict) and is_typeddict(kind)):
        return value
    return value | {
        name: filled(hint, value[name]) if name in value else _empty(hint)
        for name, hint in _hints(kind).items()
        if name in value or name in kind.__required_keys__
    }


def filled_state(kind: Any, values: Mapping[str, Any]) -> dict[str, Any]:
    """A graph's state. Only its lists are filled in, since a node that has yet to run will set the rest."""
    return {
        name: filled(hint, values.get(name, []))
        for name, hint in _hints(kind).items()
        if name in values or get_origin(hint) is list
    }


def stored_settings(stored: Mapping[str, Any] | None, changes: Mapping[str, Any] | None = None) -> Settings:
    """A stored name that is no setting today is dropped, but one among the `changes` is an error."""
    known = {
        name: _only(value, ModelSettings.model_fields) if isinstance(value, dict) else value
        for name, value in _only(stored or {}, Settings.model_fields).items()
    }
    return load_settings(**{**known, **(changes or {})})


def _only(values: Mapping[str, Any], names: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in names}


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


def _empty(hint: Any) -> Any:
    if is_typeddict(hint):
        return filled(hint, {})
    kind = get_origin(hint) or hint
    return kind() if kind in (bool, int, float, str, list, dict, NoneType) else None
