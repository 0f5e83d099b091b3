"""Pickles with cloudpickle, so that the same code and data give the same bytes in any session.

cloudpickle's own bytes vary with file names, line numbers, the order of sets, random ids of classes,
and which equal strings are one object. Each such thing is pickled as a *substitute* that does not vary.
"""

import dis
import io
import keyword
import linecache
import pickle
import sys
import typing
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from patois import Learner

from . import modules, substitutes
from .command import InputError


class Pickled(NamedTuple):
    data: bytes
    """The value, and then lists of (module, attribute, value) to assign, of which the last is empty.

    One unpickler must load them all, and take each persistent id for the object itself.
    """
    imports: list[str]
    """The full name of each module that it refers to, or that its code imports."""
    sources: dict[str, list[str]]
    """The lines of each function, by the file name that its code has in the pickle."""


def dump(value: object) -> Pickled:
    """Pickle a value, with the functions, classes and globals that it uses of the user's own code."""
    data = io.BytesIO()
    pickler = _Pickler(data)
    try:
        pickler.dump(value)
        pickler.dump_assignments()
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"the learner uses a value that cannot be sent to its processes ({error}): "
            "make that value in the learner's method open, or pass the learner's file, as in './my.py'"
        ) from None
    return Pickled(data.getvalue(), sorted(pickler.imports), pickler.sources)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.imports: set[str] = set()
        self.sources: dict[str, list[str]] = {}
        self._names: set[str] = set()  # those that the pickled code may look up
        self._texts: dict[str, str] = {}
        self._bytes: dict[bytes, bytes] = {}
        # By id, each object that has a substitute. It is held so that no other object gets its id.
        self._substitutes: dict[int, tuple[object, object]] = {}

    def dump_assignments(self) -> None:
        """Pickle what the code so far may read of the user's modules. That may be more code, so repeat."""
        done: set[tuple[str, str]] = set()
        while used := self._attributes_besides(done):
            done.update(used)
            owners = [(sys.modules[module], attribute) for module, attribute in used]
            self.dump([(module, attribute, getattr(module, attribute)) for module, attribute in owners])
        self.dump([])

    def _attributes_besides(self, done: set[tuple[str, str]]) -> list[tuple[str, str]]:
        used = modules.attributes_used(self.imports, self._names)
        return sorted(set(used) - done)

    def persistent_id(self, value: Any) -> object:
        """Return a value's substitute, or None to pickle it as it is."""
        if type(value) is str:
            return self._text(value)
        if type(value) is bytes:
            return self._bytes.setdefault(value, value)
        if type(value) in (int, float, tuple, list, dict):
            return None
        if id(value) not in self._substitutes:
            substitute = self._code(value) if isinstance(value, CodeType) else substitutes.find(value)
            self._substitutes[id(value)] = (value, substitute)
        return self._substitutes[id(value)][1]

    def reducer_override(self, value: Any) -> Any:
        """Let cloudpickle take a function or a class apart, and then drop the parts that vary."""
        if isinstance(value, ModuleType):
            self._note_import(value.__name__)
        if not isinstance(value, type | FunctionType):
            return NotImplemented
        parts = self._take_apart(value)
        if parts is NotImplemented:
            self._note_import(f"{value.__module__}.{value.__name__}")
        elif isinstance(value, FunctionType):
            _steady_function(parts)
            return _with_module_globals(parts, value)
        elif len(parts) > 2:
            _steady_class(value, parts[2][0])
        return parts

    def _take_apart(self, value: type | FunctionType) -> Any:
        """Return the parts of a class or a function, or NotImplemented if its name is enough."""
        if not modules.is_saved(value.__module__):
            return super().reducer_override(value)
        if isinstance(value, FunctionType):
            _load_submodules(value)
            return self._dynamic_function_reduce(value)
        if modules.is_own(value.__module__):  # the saved class must replace the one that is imported afresh
            self._note_import(value.__module__)
            self._names.add(value.__name__)
        return cloudpickle.cloudpickle._dynamic_class_reduce(value)

    def _text(self, text: str) -> str:
        """Return the first string that equalled text or, for the random id of a class, a serial number."""
        if text not in self._texts:
            is_class_id = text in cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID
            self._texts[text] = f"class {len(self._texts)}" if is_class_id else text
        return self._texts[text]

    def _code(self, code: CodeType) -> CodeType:
        """Return code as if it began a file of its own, and note its lines, its names and its imports."""
        name = f"{code.co_name}, function {len(self.sources) + 1} of the learner"
        last = max((line for _, _, line in code.co_lines() if line), default=0)
        self.sources[name] = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last]
        self._names.update(part for name in code.co_names for part in name.split("."))
        module = ""
        for instruction in dis.get_instructions(code):
            if instruction.opname == "IMPORT_NAME":
                module = instruction.argval
                self._note_import(module)
            elif instruction.opname == "IMPORT_FROM":
                self._note_import(f"{module}.{instruction.argval}")
        return code.replace(co_filename=name, co_firstlineno=1)

    def _note_import(self, name: str) -> None:
        if all(part.isidentifier() and not keyword.iskeyword(part) for part in name.split(".")):
            self.imports.add(name)


def _load_submodules(function: FunctionType) -> None:
    """Load those that a function names, such as numpy.random. cloudpickle lists only the loaded ones."""
    names = set(function.__code__.co_names)
    for name in names:
        module = function.__globals__.get(name)
        if isinstance(module, ModuleType):
            for attribute in names.intersection(dir(module)):
                getattr(module, attribute, None)


def _steady_function(parts: Any) -> None:
    _, arguments, (_, slots), *_ = parts
    module_globals = arguments[1]
    module_globals.pop("__file__", None)
    slots["_cloudpickle_submodules"].sort(key=lambda module: module.__name__)


def _with_module_globals(parts: Any, function: FunctionType) -> Any:
    """A function of the user's module must share that module's globals, where cloudpickle would copy them."""
    name = function.__globals__.get("__name__", "")
    if not modules.is_own(name) or function.__globals__ is not vars(sys.modules[name]):
        return parts
    make, (code, _, *arguments), (attributes, slots), *rest = parts
    used = slots["__globals__"]
    slots["__globals__"] = {key: value for key, value in used.items() if not modules.is_special(key)}
    shared = substitutes.Call(vars, sys.modules[name])
    return make, (code, shared, *arguments), (attributes, slots), *rest


def _steady_class(kind: type, attributes: dict[str, Any]) -> None:
    attributes.pop("__firstlineno__", None)
    # Python adds the rest when they are first needed.
    attributes.pop("__slotnames__", None)
    annotations = attributes.pop("__annotations__", None)
    annotations = attributes.pop("__annotations_cache__", annotations)  # their name from Python 3.14 on
    if annotations and issubclass(kind, Learner):
        # A type that is written as text could not be looked up in the plugin.
        hints = typing.get_type_hints(kind)
        annotations = {name: hints[name] for name in annotations}
    if annotations:
        attributes["__annotations__"] = annotations
