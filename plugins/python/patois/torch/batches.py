"""Turns utterances into padded batches."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..interface import Utterance
from .network import Network
from .vocabulary import BOUNDARY

UNSCORED = -100
"""The target within a meaning, and in padding. PyTorch's losses ignore it."""


class Examples:
    """The inputs and targets of utterances whose tokens are all known."""

    def __init__(self, network: Network, heard: Sequence[Utterance]) -> None:
        vocabulary = network.vocabulary
        self._device = network.device
        self._inputs = [torch.tensor(vocabulary.inputs(form, meaning)) for form, meaning in heard]
        self._targets = [
            torch.tensor([UNSCORED] * len(meaning) + vocabulary.targets(form)) for form, meaning in heard
        ]

    def __len__(self) -> int:
        return len(self._inputs)

    def batches(self, order: Sequence[int], size: int) -> Iterator[tuple[Tensor, Tensor]]:
        """Yield the inputs and targets of those examples, padded on the right, on the network's device."""
        for start in range(0, len(order), size):
            chosen = order[start : start + size]
            inputs = pad_sequence([self._inputs[i] for i in chosen], True, padding_value=BOUNDARY)
            targets = pad_sequence([self._targets[i] for i in chosen], True, padding_value=UNSCORED)
            yield inputs.to(self._device), targets.to(self._device)
