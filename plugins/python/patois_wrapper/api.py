"""The functions that a user calls, each of which is one command of the binary."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from patois import Learner

from . import arguments, cell, command
from .arguments import FilePath
from .command import Error, InputError
from .result import Result

__all__ = ["Error", "InputError", "Result", "fit", "open", "profile", "run"]

Scenario: TypeAlias = FilePath | Mapping[str, Any]
"""A shipped scenario's name, a path, or the keys of a scenario whose files are in the working folder."""

AnyLearner: TypeAlias = Learner | type[Learner] | FilePath | Mapping[str, Any]
"""A learner or its class, a plugin's name or file, or a scenario's entry: {"plugin": ..., "params": ...}."""


def run(
    scenario: Scenario,
    *,
    learners: Mapping[str, AnyLearner] | None = None,
    only: Sequence[str] | None = None,
    set: Mapping[str, object] | None = None,
    out: FilePath | None = None,
    workers: int | None = None,
) -> Result:
    """Run what is not yet done of a scenario, as `patois run` does.

    `learners` are added to the scenario's own, and `only` picks among them all, as --learners does.
    `set` changes dotted keys, and removes those whose value is None.
    """
    return _call_on_scenario("run", scenario, learners, only, set, out, workers)


def fit(
    scenario: Scenario,
    *,
    learners: Mapping[str, AnyLearner] | None = None,
    only: Sequence[str] | None = None,
    set: Mapping[str, object] | None = None,
    out: FilePath | None = None,
    workers: int | None = None,
) -> Result:
    """Score learners on people's chains, as `patois fit` does. The arguments are those of `run`."""
    return _call_on_scenario("fit", scenario, learners, only, set, out, workers)


def profile(
    learner: AnyLearner,
    *,
    name: str | None = None,
    tasks: Sequence[str] | None = None,
    replicates: int | None = None,
    set: Mapping[str, object] | None = None,
    out: FilePath | None = None,
    workers: int | None = None,
) -> Result:
    """Put a learner through the standard tasks, as `patois profile` does. `set` changes its parameters."""
    entry = dict(_entry(learner))
    plugin = entry.pop("plugin", None)
    params = dict(entry.pop("params", {}))
    for key, value in (set or {}).items():
        if value is None and key in params:
            del params[key]
        else:
            params[key] = value
    if plugin is None or entry:
        raise InputError('the learner of a profile has the key "plugin", and no other but "params"')
    kind = learner if isinstance(learner, type) else type(learner)
    if name is None and issubclass(kind, Learner):
        name = kind.__name__.lower()
    flags = [
        *arguments.settings("set", params),
        *arguments.flags(name=name, tasks=_listed(tasks), replicates=replicates, out=out, workers=workers),
    ]
    output = command.call(["profile", "--json", *flags, "--", os.fspath(plugin)])
    result = Result(json.loads(output))
    _ = result.profile  # read now, as the next profile of this name replaces the file
    return result


def open(dir: FilePath) -> Result:
    """Return the result that a folder holds. It runs nothing, and writes nothing."""
    output = command.call(["read", "--", os.fspath(dir)])
    return Result(json.loads(output))


def _call_on_scenario(
    name: str,
    scenario: Scenario,
    learners: Mapping[str, AnyLearner] | None,
    only: Sequence[str] | None,
    overrides: Mapping[str, object] | None,
    out: FilePath | None,
    workers: int | None,
) -> Result:
    if learners is not None and not isinstance(learners, Mapping):
        raise InputError('`learners` is a dict, as in {"mine": Mine()}; `only` picks among learners by name')
    entries = {label: _entry(learner) for label, learner in (learners or {}).items()}
    flags = [
        *arguments.settings("add", entries),
        *arguments.settings("set", overrides),
        *arguments.flags(learners=_listed(only), out=out, workers=workers),
    ]
    if isinstance(scenario, Mapping):
        text = arguments.as_yaml(scenario)
        output = command.call([name, "--json", *flags, "-"], text.encode())
    else:
        output = command.call([name, "--json", *flags, "--", os.fspath(scenario)])
    return Result(json.loads(output))


def _listed(names: Sequence[str] | None) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)


def _entry(learner: AnyLearner) -> Mapping[str, Any]:
    """Return a learner as a scenario lists it."""
    if isinstance(learner, Mapping):
        return learner
    if isinstance(learner, str):
        return {"plugin": learner}
    if isinstance(learner, os.PathLike):
        return {"plugin": os.path.join(os.curdir, os.path.relpath(learner))}
    return cell.entry(learner)
