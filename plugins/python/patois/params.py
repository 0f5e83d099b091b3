"""A learner's parameters are the fields of its dataclass."""

import dataclasses
import inspect
import json
import math
import types
import typing
from typing import Any

from .interface import BadParam, Learner

_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", types.NoneType: "null"}


def param(default: Any = dataclasses.MISSING, help: str = "", **schema: Any) -> Any:
    """Declare a parameter, as in `order: int = param(2, "Words of context.", minimum=1)`.

    One without a default is required. The keywords are JSON Schema's; with format="file", the
    value names a file whose contents arrive in Setup.files.
    """
    metadata = {"description": help, **schema} if help else schema
    if isinstance(default, list | dict):
        return dataclasses.field(default_factory=default.copy, metadata=metadata)
    return dataclasses.field(default=default, metadata=metadata)


def schema_of(learner: type[Learner]) -> dict[str, Any]:
    """Return the JSON Schema of a learner's parameters."""
    if any(isinstance(value, dataclasses.Field) for value in vars(learner).values()):
        raise TypeError(f"{learner.__name__} has parameters, so it needs the decorator @dataclass")
    properties = {}
    required = []
    for field, hint in _fields(learner):
        properties[field.name] = {**_schema(hint), **field.metadata}
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        if default is dataclasses.MISSING:
            required.append(field.name)
        elif isinstance(default, float) and not math.isfinite(default):
            raise TypeError(f"the parameter {field.name} cannot default to {default}: use None for no limit")
        elif default is not None:
            properties[field.name]["default"] = default
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def construct(learner: type[Learner], params: str) -> Learner:
    """Return a learner with params, a JSON object that fits its schema."""
    hints = {field.name: hint for field, hint in _fields(learner)}
    given = json.loads(params or "null") or {}
    for name in given:
        if name not in hints:
            raise BadParam(name, "is not a parameter of this learner")
    for name in schema_of(learner)["required"]:
        if name not in given:
            raise BadParam(name, "is required")
    return learner(**{name: _convert(value, hints[name]) for name, value in given.items()})


def _fields(learner: type) -> list[tuple[dataclasses.Field[Any], Any]]:
    if not dataclasses.is_dataclass(learner):
        return []
    hints = typing.get_type_hints(learner)
    return [(field, hints[field.name]) for field in dataclasses.fields(learner) if field.init]


def _options(hint: Any) -> tuple[Any, ...]:
    """Return the members of a union, or else the one type."""
    return typing.get_args(hint) if typing.get_origin(hint) in (typing.Union, types.UnionType) else (hint,)


def _schema(hint: Any) -> dict[str, Any]:
    origin = typing.get_origin(hint)
    args = typing.get_args(hint)
    # A parameter that may be None is one that a scenario may leave out.
    options = [option for option in _options(hint) if option is not types.NoneType]
    if options and options != [hint]:
        return _schema(options[0]) if len(options) == 1 else {"anyOf": [_schema(o) for o in options]}
    if hint in _JSON_TYPES:
        return {"type": _JSON_TYPES[hint]}
    if origin is typing.Literal:
        return {"type": "string", "enum": args} if all(type(a) is str for a in args) else {"enum": args}
    if origin is list:
        return {"type": "array", "items": _schema(args[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(args[1])}
    raise TypeError(
        f"a parameter cannot be {inspect.formatannotation(hint)}: "
        "use bool, int, float, str, Literal, list[...], dict[str, ...] or a union of them"
    )


def _convert(value: Any, hint: Any) -> Any:
    """Give each number its declared type, as JSON does not tell 2 from 2.0."""
    options = _options(hint)
    if type(value) in (int, float) and type(value) not in options:
        if float in options:
            return float(value)
        if int in options:
            return int(value)
    for option in options:
        origin = typing.get_origin(option)
        if origin is list and isinstance(value, list):
            return [_convert(item, typing.get_args(option)[0]) for item in value]
        if origin is dict and isinstance(value, dict):
            return {key: _convert(item, typing.get_args(option)[1]) for key, item in value.items()}
    return value
