"""Writes Python's values as the command's arguments."""

import json
import os
from collections.abc import Mapping
from typing import Any

FilePath = str | os.PathLike[str]


def as_yaml(value: object) -> str:
    """Return a value as JSON, which is YAML too."""
    return json.dumps(value, ensure_ascii=False, default=_plain)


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
    return [f"--{flag}={key}={text}" for key, text in texts.items()]
