"""Refuses a learner that uses a module's constant, if its value here is not the one in the module's file.

A plugin imports the module afresh, so after `settings.RATE = 2` it would run with another value.
"""

import ast
import sys
from collections import Counter
from collections.abc import Iterable, Set
from pathlib import Path

from patois import source

from .command import InputError

_MAY_BIND_ANY_NAME = {"*", "globals", "exec"}


def check(imports: Iterable[str], names_used: Set[str]) -> None:
    """Check the user's own modules among imports, each of which is a module or a name in one."""
    modules = {module for name in imports for module in (name, name.rpartition(".")[0])}
    for module, file in source.loaded_modules():
        if module in modules and file.endswith(".py") and source.is_local(file, Path.cwd()):
            _check_module(module, Path(file), names_used)


def _check_module(module: str, file: Path, names_used: Set[str]) -> None:
    tree = ast.parse(file.read_bytes(), file)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    used = names_used | {name.id for name in names if isinstance(name.ctx, ast.Load)}
    held = vars(sys.modules[module])
    for name, written in _constants(tree).items():
        value = held.get(name, written)
        is_same = type(value) is type(written) and value == written
        if name in used and not is_same:
            raise InputError(
                f"{module}.{name} is {value!r:.100} here, but the learner's processes would read "
                f"{written!r:.100} from {file}. To vary it, make it a parameter of the learner. "
                f"If you have edited the file, call importlib.reload({module})"
            )


def _constants(tree: ast.Module) -> dict[str, object]:
    """Return the names that a module binds only once, at its top level, to a plain number, text or None."""
    bindings: Counter[str] = Counter()
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            bindings[node.asname or node.name] += 1
        elif isinstance(node, ast.Name) and (
            isinstance(node.ctx, ast.Store) or node.id in _MAY_BIND_ANY_NAME
        ):
            bindings[node.id] += 1
    if _MAY_BIND_ANY_NAME.intersection(bindings):
        return {}
    constants: dict[str, object] = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(value)) | ast.AnnAssign(
                ast.Name(name), _, ast.Constant(value)
            ):
                if bindings[name] == 1:
                    constants[name] = value
    return constants
