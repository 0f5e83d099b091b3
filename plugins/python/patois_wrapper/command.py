"""Runs one command of the binary: it passes on notices, progress and an interrupt, and raises its errors."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence

from . import binary
from .progress import Progress

_BAD_INPUT = 2
_EVENT = "event "


class Error(Exception):
    """A command failed, or one of its runs did. The message is the command's own."""


class InputError(Error, ValueError):
    """A scenario, a file or an argument is at fault."""


def call(arguments: Sequence[str], stdin: bytes = b"") -> bytes:
    """Return what a command writes to standard output."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
        given.write(stdin)
        given.seek(0)
        # In a session of its own it gets each interrupt once, from here. A second would end it abruptly.
        process = subprocess.Popen(
            [binary.PATH, *arguments],
            stdin=given,
            stdout=output,
            stderr=subprocess.PIPE,
            env=binary.environment() | {"PATOIS_EVENTS": "1"},
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        message = _wait(process)
        if process.returncode == _BAD_INPUT:
            raise InputError(message)
        if process.returncode != 0:
            raise Error(message or f"patois ended with status {process.returncode}")
        if message:
            print(message, file=sys.stderr)
        output.seek(0)
        return output.read()


def _wait(process: subprocess.Popen[str]) -> str:
    """Return a process's message once it has ended. If interrupted, first let it store its runs."""
    assert process.stderr is not None
    with process, Progress() as progress:
        try:
            return _show_events(process.stderr, progress)
        except BaseException:
            process.terminate()
            print(_show_events(process.stderr, progress), file=sys.stderr)
            process.wait()
            raise


def _show_events(lines: Iterable[str], progress: Progress) -> str:
    """Show each event as it comes, and return the other lines."""
    message = []
    for line in lines:
        if not line.startswith(_EVENT + "{"):
            message.append(line)
            continue
        event = json.loads(line.removeprefix(_EVENT))
        if "notice" in event:
            print(event["notice"], file=sys.stderr)
        else:
            progress.show(event["done"], event["total"], event["status"])
    return "".join(message).strip()
