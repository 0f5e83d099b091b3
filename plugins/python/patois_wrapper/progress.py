"""Shows how far a command has come: as a bar in a notebook, and as a line on a terminal."""

import html
import sys
from typing import Any


class Progress:
    """A display that appears once there is work to count, and is cleared on leaving the `with`."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._line = ""

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.update({"text/plain": ""}, raw=True)
        if self._line:
            self._write_line("")

    def show(self, done: int, total: int, status: str) -> None:
        if total == 0:
            return
        text = f"{done / total:.0%}, {status}"
        if _in_notebook():
            self._draw_bar(done, total, text)
        elif sys.stderr.isatty():
            self._write_line(text)

    def _draw_bar(self, done: int, total: int, text: str) -> None:
        from IPython.display import display

        bar = f'<progress value="{done}" max="{total}"></progress> {html.escape(text)}'
        formats = {"text/html": bar, "text/plain": text}
        if self._bar is None:
            self._bar = display(formats, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        else:
            self._bar.update(formats, raw=True)

    def _write_line(self, text: str) -> None:
        print(text.ljust(len(self._line)), end="\r", file=sys.stderr, flush=True)
        self._line = text


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
