"""Refuses a module whose predictions depend on more than the tokens before them."""

import torch
from torch import Tensor

from .network import Network

_LENGTH = 12

_NOT_CAUSAL = (
    "the module is not causal{when}: its prediction after a token depends on later tokens or on other rows "
    "of the batch, or is random. Give attention a causal mask, set batch_first=True, and use no "
    "bidirectional or batch-normalising layer"
)


@torch.no_grad()
def check_evaluation(network: Network) -> None:
    """Each prefix of a row, alone, must give what it gives in a batch. It leaves the module in eval mode."""
    network.module.eval()
    inputs = _random_inputs(network)
    in_batch = network.logits(inputs)[1]
    for length in range(1, _LENGTH + 1):
        alone = network.logits(inputs[1:2, :length])[0]
        if _differ(alone, in_batch[:length]):
            raise ValueError(_NOT_CAUSAL.format(when=""))


@torch.no_grad()
def check_training(network: Network) -> None:
    """With the same dropout, other later tokens must change nothing. It leaves the module in train mode."""
    network.module.train()
    half = _LENGTH // 2
    inputs = _random_inputs(network)
    changed = inputs.clone()
    changed[:, half:] = 0
    seed = int(torch.randint(2**62, ()))
    torch.manual_seed(seed)
    before = network.logits(inputs)
    torch.manual_seed(seed)
    after = network.logits(changed)
    if _differ(before[:, :half], after[:, :half]):
        raise ValueError(_NOT_CAUSAL.format(when=" in training"))


def _random_inputs(network: Network) -> Tensor:
    return torch.randint(len(network.vocabulary), (3, _LENGTH)).to(network.device)


def _differ(one: Tensor, other: Tensor) -> bool:
    """Allow for rounding, in the last half of the digits."""
    tolerance = torch.finfo(one.dtype).eps ** 0.5 * one.abs().max().clamp(min=1)
    return bool((one - other).abs().max() > tolerance)
