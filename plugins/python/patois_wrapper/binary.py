"""The binary in the wheel, and the command `patois`, which starts it."""

import os
import sys
from pathlib import Path
from typing import NoReturn

PATH = Path(__file__).parent / "bin" / ("patois.exe" if os.name == "nt" else "patois")


def environment() -> dict[str, str]:
    """Return the binary's variables. Learners run under this interpreter, unless the user names another."""
    return {**os.environ, "PATOIS_PYTHON": os.environ.get("PATOIS_PYTHON") or sys.executable}


def main() -> NoReturn:
    """Replace this process with the binary or, as Windows cannot do that, wait for it."""
    command = [str(PATH), *sys.argv[1:]]
    if os.name == "nt":
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the binary too
        status = subprocess.call(command, env=environment())
        sys.exit(status)
    os.execve(PATH, command, environment())
