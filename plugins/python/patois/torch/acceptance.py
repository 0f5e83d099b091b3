"""Sets how lenient a speaker is. The rule is that of the Go package acceptance.

A token's odds are its probability divided by that of the likeliest token in its place. A speaker allows
a token whose odds are at least its accept ratio, and accepts a form made of allowed tokens.
"""

import torch
from torch import Tensor

from .batches import UNSCORED, Examples
from .network import Network

MAX_RATIO = 0.05
_REJECT_ONE_IN = 20
_MARGIN = 0.999
"""Keeps the ratio clear of the odds that set it, whose last digits differ outside a batch."""


def odds(logits: Tensor) -> Tensor:
    """Take logits or log probabilities, with the outputs in the last dimension."""
    return (logits - logits.amax(-1, keepdim=True)).exp()


@torch.no_grad()
def fit_ratio(network: Network, examples: Examples, batch: int) -> float:
    """Return the largest accept ratio, up to MAX_RATIO, at which 95% of some examples are accepted."""
    least_odds = []
    for inputs, targets in examples.batches(range(len(examples)), batch):
        all_odds = odds(network.logits(inputs))
        target_odds = all_odds.gather(2, targets.clamp(min=0).unsqueeze(2)).squeeze(2)
        least_odds += target_odds.masked_fill(targets == UNSCORED, 1).amin(1).tolist()
    may_reject = len(least_odds) // _REJECT_ONE_IN
    threshold: float = sorted(least_odds)[may_reject]
    return min(threshold * _MARGIN, MAX_RATIO)
