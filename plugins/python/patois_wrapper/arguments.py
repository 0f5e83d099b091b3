"""Writes Python's values as the command's arguments."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any

from .command import InputError

FilePath = str | os.PathLike[str]

_NOT_LITERAL = re.compile(r"[\x7f-\x9f\u2028\u2029\ufffe\uffff]")
"""What YAML refuses, or takes for a line break, where JSON does not."""


def as_yaml(value: object) -> str:
    """Return a value as JSON, which is YAML too."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=_plain)
    except ValueError as error:
        raise InputError(f"a scenario cannot hold {value!r:.300}: {error}") from None
    return _NOT_LITERAL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _plain(value: Any) -> object:
    """Convert what JSON lacks: a path, a range, a mapping, and the numbers and arrays of NumPy."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(
        f"a scenario cannot hold a {type(value).__name__}: it takes text, numbers, lists and dicts, "
        "and a learner object goes in the argument `learners`"
    )


def flags(**values: object) -> list[str]:
    """Return a flag for each value that is not None, with "-" for "_" in its name."""
    return [f"--{name.replace('_', '-')}={value}" for name, value in values.items() if value is not None]


def settings(flag: str, values: Mapping[str, object] | None) -> list[str]:
    """Return --FLAG=KEY=VALUE for each key. The value None is left empty."""
    texts = {key: "" if value is None else as_yaml(value) for key, value in (values or {}).items()}
    for key in texts:
        if "=" in str(key):
            raise InputError(f'the name "{key}" must not hold "="')
    return [f"--{flag}={key}={text}" for key, text in texts.items()]
