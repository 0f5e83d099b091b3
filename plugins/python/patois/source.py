"""Loads a learner's file, and finds the code that its results depend on."""

import ast
import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from .interface import Learner

_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
SDK = Path(__file__).parent
_COPIES_MARKER = "COPIED-BY-PATOIS.txt"
_IMPORTS_BY_NAME = {"import_module", "__import__"}
_RUNS_A_FILE = {"spec_from_file_location", "SourceFileLoader", "run_path", "run_module", "exec"}


def load(file: Path) -> type[Learner]:
    """Import file, and return the one learner in it."""
    sys.path.insert(0, str(file.parent))
    name = "patois_learner" if file.stem in sys.modules else file.stem
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file} is not a Python file")
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module
    spec.loader.exec_module(module)

    learners = {c for c in vars(module).values() if isinstance(c, type) and Learner in c.__mro__[1:]}
    defined_here = {c for c in learners if c.__module__ == name}
    candidates = defined_here or learners
    bases = {base for c in candidates for base in c.__mro__[1:]}
    found = candidates - bases
    if len(found) != 1:
        names = ", ".join(sorted(c.__name__ for c in found)) or "none"
        raise TypeError(f"{file.name} must define one subclass of patois.Learner, and has {names}")
    return found.pop()


class Source(NamedTuple):
    """The code that a learner's results depend on."""

    digest: str
    """A hash of the SDK and the files. It does not depend on where the learner's folder is."""
    files: list[str]
    """The learner's own files, relative to its folder."""
    imports: set[str]
    """The full name of all that those files import."""


def find(file: Path) -> Source:
    """Return the source of a loaded file."""
    root = file.parent
    names, imports = _modules(root)
    digest = hashlib.sha256()
    for name, code in sorted((name, path.read_bytes()) for path, name in names.items()):
        digest.update(f"{name} {len(code)} ".encode() + code)
    files = {Path(os.path.relpath(path, root)).as_posix() for path in names if SDK not in path.parents}
    return Source(f"modules:{digest.hexdigest()}", sorted(files), imports)


def _modules(root: Path) -> tuple[dict[Path, str], set[str]]:
    """Return the file and name of each local module that is loaded or may be, and all that those import.

    Imports are read from the source, so one inside a function counts before it has run. Code that
    computes what to import is taken to need every Python file in the folder.
    """
    names: dict[Path, str] = {}
    imports: set[str] = set()
    pending = [(name, Path(file)) for name, file in loaded_modules() if is_local(file, root)]
    computes_imports = False
    while pending:
        name, path = pending.pop()
        if path in names:
            continue
        names[path] = name
        if path.suffix != ".py" or SDK in path.parents:
            continue
        package = name if path.stem == "__init__" else name.rpartition(".")[0]
        for imported in _imports(path.read_bytes(), package):
            if imported is None:
                computes_imports = True
            else:
                imports.add(imported)
                pending += _resolve(imported, root)
    if computes_imports:
        for path in _python_files(root):
            names.setdefault(path, path.relative_to(root).as_posix())
    return names, imports


def _python_files(root: Path) -> Iterator[Path]:
    """Yield those under root, but not the copies that a results folder keeps."""
    copies = {marker.parent for marker in root.glob(f"*/**/{_COPIES_MARKER}")}
    for path in root.rglob("*.py"):
        if path.is_file() and is_local(str(path), root) and copies.isdisjoint(path.parents):
            yield path


def loaded_modules() -> Iterator[tuple[str, str]]:
    """Yield the name and the file of each loaded module that has one."""
    for name, module in list(sys.modules.items()):
        if name.startswith("__"):  # the launcher, which may be a debugger
            continue
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and os.path.isabs(file) and os.path.isfile(file):
            yield name, file


def is_local(file: str, root: Path) -> bool:
    """Report whether a file is neither in the standard library nor installed."""
    below = file.removeprefix(f"{root}{os.sep}")
    return not (file.startswith(_STANDARD_LIBRARY) or "site-packages" in below or "dist-packages" in below)


def _imports(code: bytes, package: str) -> Iterator[str | None]:
    """Yield the full name of each module that code may import, or None where that is computed."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):  # reported when it is imported, if ever
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package.rsplit(".", node.level - 1)[0] if node.level else ""
            base = ".".join(part for part in (parents, node.module) if part)
            yield from (f"{base}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call):
            yield from _imports_of_call(node)
        elif isinstance(node, ast.FunctionDef) and "sys.path" in ast.unparse(node):
            yield None


def _imports_of_call(call: ast.Call) -> Iterator[str | None]:
    function = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    first = call.args[0] if call.args else None
    name = first.value if isinstance(first, ast.Constant) else None
    if function in _IMPORTS_BY_NAME and isinstance(name, str) and not name.startswith("."):
        yield name
    elif function in _IMPORTS_BY_NAME | _RUNS_A_FILE:
        yield None


def _resolve(name: str, root: Path) -> Iterator[tuple[str, Path]]:
    """Yield the local files that importing name would run, without running them."""
    parts = name.split(".")
    folders = sys.path
    for depth, part in enumerate(parts, 1):
        if part == "*":  # a package's __all__ may name any of its modules
            for folder in folders:
                for path in Path(folder).glob("*.py"):
                    yield ".".join([*parts[:-1], path.stem]), path
            return
        spec = PathFinder.find_spec(part, folders)
        if spec is None or parts[0] == __package__:
            return
        if spec.origin:
            if not is_local(spec.origin, root):
                return
            yield ".".join(parts[:depth]), Path(spec.origin)
        folders = list(spec.submodule_search_locations or ())
