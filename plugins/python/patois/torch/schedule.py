"""Chooses how to train, from the amount heard. Batch, epochs and rate are those of the built-in networks."""

import math
from typing import NamedTuple

_LARGE_INPUT = 10_000
_LARGE_BATCH = 32
_LARGE_RATE = 0.001
_LEAST_EPOCHS = 20
_LEAST_UPDATES = 200
_MOST_DECAY = 1.0
_MOST_TOTAL_DECAY = 4.0
"""Bounds decay * rate * updates, so that decay alone shrinks a weight by at most exp(2) in all."""


class Schedule(NamedTuple):
    batch: int
    epochs: int
    updates: int
    """The changes of the weights, over all passes."""
    rate: float
    """The first learning rate, which falls linearly to zero."""
    weight_decay: float


def schedule_for(
    utterances: int,
    batch: int | None = None,
    epochs: int | None = None,
    rate: float | None = None,
    weight_decay: float | None = None,
) -> Schedule:
    """Return the schedule for at least one utterance. A setting that is given is kept."""
    shrink = math.sqrt(min(utterances / _LARGE_INPUT, 1))
    batch = batch or math.ceil(_LARGE_BATCH * shrink)
    batches = math.ceil(utterances / batch)
    epochs = epochs or max(_LEAST_EPOCHS, math.ceil(_LEAST_UPDATES / batches))
    updates = epochs * batches
    rate = rate or _LARGE_RATE / math.sqrt(shrink)
    if weight_decay is None:
        weight_decay = min(_MOST_DECAY, _MOST_TOTAL_DECAY / (rate * updates))
    return Schedule(batch, epochs, updates, rate, weight_decay)
