"""Serves a learner over gRPC. The learner runs on the main thread, where a debugger expects it."""

import gc
import inspect
import json
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NoReturn

import grpc

from . import params, returned, wire
from .dependencies import Dependencies
from .interface import BadParam, Learner, Scale, Setup, latest_progress
from .pool import Pool
from .seeding import Seeding
from .source import SDK, Source
from .stream import Shake, SplitMix
from .wire import Fields, Message

_PROGRESS_GAP = 0.1
_OBJECTS_PER_SLOT = 4
_MOST_THREADS = 1024  # each host that attaches holds one, for its progress


class Service:
    """Each public method serves the call of that name in the protocol. A Pool serves the rest."""

    def __init__(self, learner: type[Learner], source: Source, dependencies: Dependencies) -> None:
        self._learner = learner
        rng = SplitMix() if "update" in learner.abilities else Shake()
        self._seeding = Seeding(source.imports, rng)
        self._dependencies = dependencies
        self._pools: dict[int, Pool] = {}
        self._ids = count(1)
        for name in ("abilities", "measures"):
            if isinstance(getattr(learner, name), str):
                raise TypeError(f"{learner.__name__}.{name} must be a tuple of strings: add a comma")
        self._card = {
            "name": learner.__name__.lower(),
            "summary": inspect.cleandoc(learner.__doc__ or "").partition("\n")[0],
            "version": str(learner.version),
            "abilities": sorted(learner.abilities),
            "measures": list(learner.measures),
            "schema": json.dumps(params.schema_of(learner), allow_nan=False),
            "scales": _scales(learner),
            "source_digest": source.digest,
            "sources": source.files,
            "handles_silence": True,
            "inexact": learner.inexact is True,
            "shares_pools": True,
        }

    def __call__(self, method: str, request: Message) -> Fields:
        owner = self if hasattr(self, method) else self._pools[request.pool]
        reply: Fields = getattr(owner, method)(request)
        return reply

    def introduce(self, _: Message) -> Fields:
        return self._card

    def open(self, request: Message) -> Fields:
        try:
            learner = self._open_learner(request)
        except BadParam as error:
            return {"refusal": {"param": error.param, "reason": error.reason}}
        pool = next(self._ids)
        self._pools[pool] = Pool(learner, self._seeding, request.slots)
        _collect_garbage_seldom(request.slots)
        return {
            "pool": pool,
            "candidates": returned.texts(learner.candidates(), "candidates"),
            "vocabulary": sorted(returned.texts(learner.possible_words(), "possible_words")),
            "lacks": returned.texts(learner.lacks(), "lacks"),
            "notes": returned.texts(learner.notes(), "notes"),
        }

    def assign(self, request: Message) -> Fields:
        pool = self._pools[request.pool]
        for added in request.added:
            try:
                pool.add_learner(self._open_learner(added, pool.first_learner()))
            except BadParam as error:
                inherited = f"a child inherited the params {added.params:.300}"
                raise ValueError(f"{inherited}, which its plugin refuses: {error}") from None
        return pool.assign(request)

    def close(self, request: Message) -> Fields:
        del self._pools[request.pool]
        return {}

    def dependencies(self, request: Message) -> Fields:
        current = {name: self._dependencies.current(name) for name in request.names}
        return {"used": self._dependencies.used(), "current": current}

    def census(self, _: Message) -> Fields:
        # The interpreter's cache of attribute names fills slowly, as a leak would.
        clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache
        clear_caches()
        gc.collect()
        return {"live_objects": sys.getallocatedblocks()}

    def _open_learner(self, request: Message, sibling: Learner | None = None) -> Learner:
        setup = Setup(
            tokens=tuple(request.tokens),
            meaning_tokens=tuple(request.meaning_tokens),
            meanings=tuple(map(wire.tokens_of, request.meanings)),
            state=request.state,
            files=dict(sorted(request.files.items())),
            cores=request.cores,
            sibling=sibling,
        )
        learner = params.construct(self._learner, request.params)
        learner.open(setup)
        return learner


def _collect_garbage_seldom(slots: int) -> None:
    """Let every slot get a new speaker, of a few objects, between two searches for cycles among them."""
    gc.set_threshold(max(gc.get_threshold()[0], _OBJECTS_PER_SLOT * slots))


def _scales(learner: type[Learner]) -> Fields:
    if not isinstance(learner.measures, Mapping):
        return {}
    for name, scale in learner.measures.items():
        if not isinstance(scale, Scale):
            raise TypeError(f"{learner.__name__}.measures[{name!r}] must be a patois.Scale")
    return {name: wire.new_message("Scale", scale._asdict()) for name, scale in learner.measures.items()}


def authors_traceback(error: BaseException) -> str:
    """Format an error without the SDK's frames, which tell an author nothing."""
    report = traceback.TracebackException.from_exception(error)
    hidden = (str(SDK), "<frozen")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(hidden)]
    text = "".join(report.format())
    if isinstance(error, ModuleNotFoundError) and error.name:
        package = error.name.partition(".")[0]
        text += f"If {package} is a package, install it with: {sys.executable} -m pip install {package}\n"
        text += "To use another interpreter, set PATOIS_PYTHON."
    return text.strip().encode(errors="replace").decode()


def serve(service: Service, socket: Path, ready: Callable[[], object]) -> NoReturn:
    """Serve for ever. gRPC's threads queue each call for this one, and await its reply or its error."""
    calls: SimpleQueue[tuple[str, Message, SimpleQueue[Message | str]]] = SimpleQueue()

    def handler(name: str) -> Any:
        def forward(request: Message, context: Any) -> Message:
            outcome: SimpleQueue[Message | str] = SimpleQueue()
            calls.put((name, request, outcome))
            reply = outcome.get()
            if isinstance(reply, str):
                context.abort(grpc.StatusCode.UNKNOWN, reply)
            return reply

        request, reply = wire.METHODS[name]
        if name == "Watch":
            return grpc.unary_stream_rpc_method_handler(_watch, request.FromString, reply.SerializeToString)
        return grpc.unary_unary_rpc_method_handler(forward, request.FromString, reply.SerializeToString)

    server = grpc.server(
        ThreadPoolExecutor(_MOST_THREADS),
        [grpc.method_handlers_generic_handler(wire.SERVICE, {name: handler(name) for name in wire.METHODS})],
        options=[("grpc.max_receive_message_length", -1)],
    )
    server.add_insecure_port(f"unix:{socket}")
    server.start()
    ready()
    gc.freeze()  # or each full collection would visit every module again
    while True:
        name, request, outcome = calls.get()
        _, reply_class = wire.METHODS[name]
        try:
            fields = service(name.lower(), request)
            outcome.put(reply_class(**fields))
        except (Exception, SystemExit) as error:
            outcome.put(authors_traceback(error))


def _watch(_request: Message, context: Any) -> Iterator[Message]:
    _, reply_class = wire.METHODS["Watch"]
    while context.is_active():
        time.sleep(_PROGRESS_GAP)
        if latest_progress:
            yield reply_class(status=latest_progress.pop())
