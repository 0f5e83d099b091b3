"""A results folder, as pandas frames and as a display."""

import base64
import hashlib
import html
import io
import json
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import arguments, command

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_FIGURES_SHOWN = 4
_MAIN_TABLES = ("generations.csv", "ranking.csv", "fit.csv", "profile.csv")
_MOST_BYTES_HASHED = 1 << 20


class Result:
    """A results folder. Each table is read from the folder when it is first asked for.

    Once a later command has changed the folder's numbers, nothing more is read from it.
    """

    def __init__(self, fields: dict[str, Any]) -> None:
        self.json = fields
        """All that the command prints with --json."""
        self.dir = Path(fields["dir"]).absolute()
        self.finding: str = "\n\n".join(fields["finding"])
        """The sentences that the report opens with."""
        self._stamp = _stamp(self.dir)

    @cached_property
    def generations(self) -> "DataFrame":
        """A row for each run and recorded generation, unrounded."""
        return self.table("generations")

    @cached_property
    def summary(self) -> "DataFrame":
        """Each measure in the last generation, over the replicates."""
        return self.table("summary")

    @cached_property
    def ranking(self) -> "DataFrame":
        """The learners, best first."""
        return self.table("ranking")

    @cached_property
    def fit(self) -> "DataFrame":
        """The table of `patois.fit`, best first."""
        return self.table("fit")

    @cached_property
    def profile(self) -> "DataFrame":
        """The table of `patois.profile`: a row for each task and learner."""
        return self.table("profile")

    def table(self, name: str) -> "DataFrame":
        """Return any table of the folder, named as its CSV file is without ".csv"."""
        self._check_unchanged()
        parquet = command.call(["read", "--", str(self.dir), name])
        frame = _frame(parquet)
        if "listed_last" in frame:  # the binary's tables have only numbers and text
            frame["listed_last"] = frame["listed_last"] == "true"
        return frame

    def export(
        self,
        table: Literal["items", "tokens", "languages", "agents"],
        *,
        learner: str | None = None,
        where: Mapping[str, object] | None = None,
        replicate: int | None = None,
        generation: int | None = None,
        agent: int | str | None = None,
        probe: str | None = None,
        all_agents: bool = False,
        workers: int | None = None,
    ) -> "DataFrame":
        """Replay the runs, and return a table of `patois export`. The keywords are its flags."""
        self._check_unchanged()
        flags = arguments.flags(
            learner=learner,
            replicate=replicate,
            generation=generation,
            agent=agent,
            probe=probe,
            all_agents=all_agents,
            workers=workers,
        )
        flags += [f"--where={key}={_as_label(value)}" for key, value in (where or {}).items()]
        with tempfile.TemporaryDirectory(prefix="patois") as folder:
            file = Path(folder, "table.parquet")
            command.call(["export", *flags, f"--out={file}", "--", str(self.dir), table])
            return _frame(file.read_bytes())

    @property
    def figures(self) -> list[Path]:
        """The SVG file of each figure of the report, in its order."""
        self._check_unchanged()
        outline = self.dir / "outline.json"
        if not outline.exists():  # the first command was interrupted, or was of an earlier release
            return []
        files = [self.dir / name for name in json.loads(outline.read_bytes())["figures"]]
        return [file for file in files if file.exists()]

    def _is_unchanged(self) -> bool:
        return _stamp(self.dir) == self._stamp

    def _check_unchanged(self) -> None:
        if not self._is_unchanged():
            raise command.Error(
                f"{self.dir} has changed since this result was made, so its numbers would be another call's: "
                "give each call its own `out`, or read the folder as it is now with patois.open"
            )

    def __repr__(self) -> str:
        return f"{self.finding}\n\nResults are in {self.json['dir']}"

    def _repr_html_(self) -> str:
        paragraphs = [f"<p>{html.escape(text)}</p>" for text in self.json["finding"]]
        if not self._is_unchanged():
            return "\n".join([*paragraphs, "<p>Its folder has changed since, so no figure is shown.</p>"])
        images = [_image(file) for file in self.figures[:_MOST_FIGURES_SHOWN]]
        page = html.escape(str(Path(self.json["dir"], "report.html")))
        return "\n".join([*paragraphs, *images, f"<p>The whole report is <code>{page}</code>.</p>"])


def _stamp(folder: Path) -> dict[str, tuple[int, bytes]]:
    """Return the size of each main table, and a hash of its start. Repeating a command changes neither."""
    stamp = {}
    for name in _MAIN_TABLES:
        table = folder / name
        if table.exists():
            with table.open("rb") as file:
                start = file.read(_MOST_BYTES_HASHED)
            stamp[name] = (table.stat().st_size, hashlib.sha256(start).digest())
    return stamp


def _as_label(value: object) -> str:
    return value if isinstance(value, str) else arguments.as_yaml(value)


def _frame(parquet: bytes) -> "DataFrame":
    import pandas  # it is slow to import, and a run does not need it

    return pandas.read_parquet(io.BytesIO(parquet))


def _image(file: Path) -> str:
    data = base64.b64encode(file.read_bytes()).decode()
    style = "width: 30em; max-width: 100%; background: white"
    return f'<img alt="{html.escape(file.stem)}" style="{style}" src="data:image/svg+xml;base64,{data}">'
