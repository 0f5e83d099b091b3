"""Makes a plugin of a learner that is defined in a notebook's cell, or in a script.

The plugin is one Python file that holds the learner's pickle. So its fingerprint is that of exactly
what runs, and a results folder keeps a copy of it, as of any other.
"""

import base64
import dataclasses
import hashlib
import os
import pprint
import sys
from pathlib import Path
from string import Template
from typing import Any

from patois import Learner, source

from .command import InputError

_FOLDER = "patois-cells"
_TEMPLATE = Path(__file__).with_name("cell.py.tmpl")


def entry(learner: Learner | type[Learner]) -> dict[str, Any]:
    """Write a learner's plugin below the working folder, and return its entry for a scenario."""
    if isinstance(learner, Learner):
        params = _params(learner)
        return {"plugin": _write_plugin(type(learner)), "params": params}
    if isinstance(learner, type) and issubclass(learner, Learner):
        return {"plugin": _write_plugin(learner)}
    raise InputError(f"{learner!r:.100} is not a patois.Learner, or a plugin's name or file")


def _params(learner: Learner) -> dict[str, Any]:
    """Return a learner's parameters. It must hold nothing else, as the plugin makes it again from them."""
    from . import pickling  # it is slow to import, and few runs need it

    params = _fields_given(learner)
    kind = type(learner)
    advice = "make each of its settings a field of a @dataclass, and pass a learner that is newly made"
    try:
        remade = kind(**params)
    except TypeError as error:
        raise InputError(f"{kind.__name__} cannot be made from its parameters ({error}): {advice}") from None
    held = pickling.dump(vars(learner))
    if held != pickling.dump(vars(remade)):
        raise InputError(f"this {kind.__name__} holds values that its parameters do not give: {advice}")
    return params


def _fields_given(learner: Any) -> dict[str, Any]:
    """A scenario gives a default of None by leaving the parameter out."""
    if not dataclasses.is_dataclass(learner):
        return {}
    given = {}
    for field in dataclasses.fields(learner):
        if not field.init:
            continue
        value = getattr(learner, field.name, None)
        if value is not None:
            given[field.name] = value
        elif field.default is not None:
            raise InputError(f"the parameter {field.name} can be None only if that is its default")
    return given


def _write_plugin(learner: type[Learner]) -> str:
    """Return the plugin's path. The folder is named after its text, so an edit never replaces a plugin."""
    text = _plugin_text(learner).encode()
    digest = hashlib.sha256(text).hexdigest()
    file = Path(_FOLDER, f"{learner.__name__}-{digest[:12]}", "patois_cell.py")
    if not file.exists() or file.read_bytes() != text:
        file.parent.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(text)
        unfinished.replace(file)
    return f"./{file.as_posix()}"


def _plugin_text(learner: type[Learner]) -> str:
    from . import pickling

    pickled = pickling.dump(learner)
    template = Template(_TEMPLATE.read_text(encoding="utf-8"))
    return template.substitute(
        python=sys.version_info[:2],
        folders=_module_folders(),
        imports="".join(f"    import {name}\n" for name in pickled.imports),
        sources=pprint.pformat(pickled.sources, width=120, sort_dicts=False),
        pickle=base64.b64encode(pickled.data).decode(),
    )


def _module_folders() -> list[str]:
    """Return the folders of sys.path that have the user's own modules, from the working folder if in it."""
    root = Path.cwd()
    folders = []
    for entry in sys.path:
        folder = Path(entry).resolve()
        if not folder.is_dir() or not source.is_local(f"{folder}{os.sep}", root):
            continue
        if folder.is_relative_to(root):
            folder = folder.relative_to(root)
        folders.append(folder.as_posix())
    return list(dict.fromkeys(folders))
