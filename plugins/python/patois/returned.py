"""Checks what a learner's methods return, and names the method that is at fault."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from .interface import Phrase, Utterance, Verdict

_Items = TypeVar("_Items", bound=Sequence[Any])


def counted(items: _Items, due: int, method: str) -> _Items:
    if len(items) != due:
        raise ValueError(f"{method} returned {len(items)} items where {due} were due")
    return items


def text(value: object, method: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{method} must return a str, not {type(value).__name__}")
    return value


def texts(values: Iterable[str], method: str) -> list[str]:
    if isinstance(values, str):
        raise TypeError(f"{method} must return a list of strings, not the string {values!r:.80}")
    return list(values)


def check_speech(said: Sequence[Utterance], meanings: list[Phrase] | None) -> None:
    """Refuse all but utterances with those meanings. Free speech, for None, may mean anything."""
    for found in set(map(type, said)):
        if found is not Utterance:
            raise TypeError(f"speak must return a patois.Utterance, not {found.__name__}")
    if meanings is not None and [utterance.meaning for utterance in said] != meanings:
        raise ValueError("speak must return an utterance with the meaning that it was given")


def accepts(verdict: object) -> bool:
    accept = verdict.accept if isinstance(verdict, Verdict) else verdict
    if accept not in (True, False):  # unlike isinstance, this allows NumPy's booleans
        raise TypeError(f"judge must return True, False or a patois.Verdict, not {accept!r:.80}")
    return bool(accept)


def log_prob(verdict: object) -> float:
    if not isinstance(verdict, Verdict):
        raise TypeError('the learner declares "scores", so judge must return a patois.Verdict')
    return float(verdict.log_prob)
