"""The numbered places in which a pool holds its speakers."""

from collections.abc import Iterable

from .interface import Speaker


class Slots:
    """Read speakers directly, and change it only by fill and copy."""

    def __init__(self, count: int) -> None:
        self.speakers = [Speaker()] * count
        # Whether any speaker so far has had its own speak_all, or its own judge_all.
        self.speaks_in_batches = False
        self.judges_in_batches = False
        self._classes: set[type[Speaker]] = set()

    def fill(self, slot: int, speaker: Speaker, method: str) -> None:
        """Put what a method returned in a slot, or raise an error if that is no speaker."""
        if type(speaker) not in self._classes:
            self._add_class(type(speaker), method)
        self.speakers[slot] = speaker

    def copy(self, sources: Iterable[int], targets: Iterable[int]) -> None:
        speakers = self.speakers
        for source, target in zip(sources, targets, strict=True):
            speakers[target] = speakers[source]

    def _add_class(self, new: type[Speaker], method: str) -> None:
        if not issubclass(new, Speaker):
            raise TypeError(f"{method} must return a patois.Speaker, not {new.__name__}")
        self._classes.add(new)
        self.speaks_in_batches |= new.speak_all is not Speaker.speak_all
        self.judges_in_batches |= new.judge_all is not Speaker.judge_all
