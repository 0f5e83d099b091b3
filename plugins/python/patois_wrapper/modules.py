"""Tells the user's own modules from installed ones, and finds what a learner may read of them.

A plugin imports such a module afresh, and then gives it the values that it has here. So a change
that a cell has made to it, such as `settings.RATE = 2`, reaches the learner.
"""

import sys
from collections.abc import Iterable, Iterator, Set
from pathlib import Path

from patois import source

_OURS = ("patois", "patois_wrapper")
_MAY_READ_ANY_NAME = {"getattr", "attrgetter", "methodcaller", "vars", "globals", "eval", "exec", "__dict__"}


def is_own(name: str) -> bool:
    """Report whether a name is that of a module that is imported from one of the user's Python files."""
    if name == "__main__" or name not in sys.modules or name.partition(".")[0] in _OURS:
        return False
    held = getattr(sys.modules[name], "__dict__", {})
    file = held.get("__file__")
    if file is None:  # it is built in, or a folder without __init__.py
        return any(source.is_local(folder, Path.cwd()) for folder in held.get("__path__", ()))
    return str(file).endswith(".py") and source.is_local(file, Path.cwd())


def is_saved(name: str) -> bool:
    """Report whether a module's functions and classes are saved whole, and not just named."""
    return name == "__main__" or is_own(name)


def is_special(attribute: str) -> bool:
    """Report whether an attribute is one such as __file__, which the plugin's own import sets."""
    return attribute.startswith("__") and attribute.endswith("__")


def _with_parents(module: str) -> list[str]:
    """Return a, a.b and a.b.c for a.b.c."""
    parts = module.split(".")
    return [".".join(parts[: last + 1]) for last in range(len(parts))]


def attributes_used(imports: Iterable[str], names: Set[str]) -> Iterator[tuple[str, str]]:
    """Yield each own module in or above imports, with each attribute that code with those names may read."""
    reads_any = not _MAY_READ_ANY_NAME.isdisjoint(names)
    reached = {module for name in imports for module in _with_parents(name)}
    for module in filter(is_own, reached):
        for attribute in vars(sys.modules[module]):
            if (reads_any or attribute in names) and not is_special(attribute):
                yield module, attribute
