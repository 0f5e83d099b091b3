"""What to pickle in place of the objects whose own pickles would vary, fail or lose their identity."""

import dataclasses
import functools
import sys
from collections.abc import Callable
from operator import attrgetter, methodcaller
from typing import Any

from . import modules

_CACHED_FUNCTION = type(functools.cache(len))
_GLOBAL_GENERATORS = ("random", "numpy.random")


class Call:
    """Unpickles as the result of a call."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._call = (function, arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


def find(value: Any) -> Call | None:
    """Return a value's substitute, or None if it needs none."""
    if type(value) in (set, frozenset):
        return Call(type(value), sorted(value, key=_order))
    if value is dataclasses.MISSING:
        return Call(getattr, dataclasses, "MISSING")
    if isinstance(value, _CACHED_FUNCTION) and modules.is_saved(value.__module__):
        return _cached_function(value)
    return _global_generator(value) or _tensor(value)


def _order(item: object) -> str:
    """Return a key to sort a set's items by, which does not depend on the order of a set within one."""
    if isinstance(item, frozenset):
        return f"set{sorted(map(_order, item))}"
    if isinstance(item, tuple):
        return f"tuple{list(map(_order, item))}"
    return repr(item)


def _cached_function(function: Any) -> Call:
    parameters = function.cache_parameters()
    decorator = Call(functools.lru_cache, parameters["maxsize"], parameters["typed"])
    return Call(methodcaller("__call__", function.__wrapped__), decorator)


def _global_generator(value: object) -> Call | None:
    """After `from random import choice`, the plugin must draw from its own generator, which it seeds."""
    generator_of = attrgetter("random.__self__")
    for name in _GLOBAL_GENERATORS:
        module = sys.modules.get(name)
        if module is not None and value is generator_of(module):
            return Call(generator_of, module)
    return None


def _tensor(value: Any) -> Call | None:
    """A tensor's own pickle holds its address in memory."""
    torch = sys.modules.get("torch")
    if torch is None or type(value) is not torch.Tensor:
        return None
    if value.layout != torch.strided or value.dtype == torch.bfloat16:  # NumPy has no such array
        return None
    make = functools.partial(torch.tensor, device=value.device, requires_grad=value.requires_grad)
    return Call(make, value.numpy(force=True))
