"""Fits a network's weights to what it heard."""

import math
from random import Random

import torch
from torch import nn

from ..interface import report_progress
from .batches import UNSCORED, Examples
from .network import Network
from .schedule import Schedule

_LONGEST_GRADIENT = 1.0


def train(network: Network, examples: Examples, schedule: Schedule, rng: Random) -> list[float]:
    """Return the mean loss of a prediction, in nats, during each pass. It leaves the module in eval mode."""
    weights = list(network.module.parameters())
    optimiser = torch.optim.AdamW(weights, schedule.rate, weight_decay=schedule.weight_decay, fused=True)
    rates = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda done: 1 - done / schedule.updates)
    network.module.train()
    curve = []
    for epoch in range(1, schedule.epochs + 1):
        order = rng.sample(range(len(examples)), len(examples))
        total_loss = 0.0
        predictions = 0
        for inputs, targets in examples.batches(order, schedule.batch):
            logits = network.logits(inputs)
            loss = nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten())
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(weights, _LONGEST_GRADIENT)
            optimiser.step()
            optimiser.zero_grad()
            rates.step()

            scored = int((targets != UNSCORED).sum())
            total_loss += loss.item() * scored
            predictions += scored
            if not math.isfinite(total_loss):
                raise _diverged(schedule, f"the loss overflowed in pass {epoch}")
            report_progress(f"pass {epoch}/{schedule.epochs}, loss {total_loss / predictions:.3f}")
        curve.append(total_loss / predictions)
    network.module.eval()

    # Clipping keeps most failures finite, so the loss is held to a generous bound as well.
    guessing = math.log(len(network.vocabulary.outputs))
    if curve[-1] > 2 * guessing + 1:
        raise _diverged(schedule, f"the loss is {curve[-1]:.3g}, where guessing would score {guessing:.3g}")
    return curve


def _diverged(schedule: Schedule, sign: str) -> ArithmeticError:
    return ArithmeticError(f"training diverged: {sign}; try a rate below {schedule.rate:.3g}")
