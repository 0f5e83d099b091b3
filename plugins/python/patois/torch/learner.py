"""The learner that an author subclasses."""

from dataclasses import dataclass
from random import Random
from types import MappingProxyType

import torch
from torch import nn

from .. import interface
from ..interface import Scale, Setup, Utterance
from ..params import param
from . import acceptance, causality, device, state
from .batches import Examples
from .network import Network
from .schedule import schedule_for
from .speaker import Trained
from .state import State
from .training import train
from .vocabulary import Vocabulary

_LEAST_MAX_LENGTH = 100


@dataclass(kw_only=True)
class Learner(interface.Learner):
    """Trains a new module for each child. A subclass defines build, and may add parameters."""

    abilities = ("meanings", "scores", "produce", "predict", "score_tokens", "curve", "describe", "restore")
    measures = MappingProxyType({"loss": Scale(unit="nats", better="lower")})

    epochs: int | None = param(
        None, "Passes over what was heard. Left out, 20, or enough for 200 changes of the weights.", minimum=1
    )
    batch: int | None = param(
        None,
        "Utterances for each change of the weights. Left out, 32, and fewer when under 10,000 were heard.",
        minimum=1,
    )
    rate: float | None = param(
        None,
        "AdamW's first learning rate, which falls to zero. "
        "Left out, 0.001, and more when under 10,000 utterances were heard.",
        exclusiveMinimum=0,
    )
    weight_decay: float | None = param(
        None,
        "AdamW's weight decay, which keeps the module from memorising. "
        "Left out, 1, or 4 / (rate * changes of the weights) if that is less.",
        minimum=0,
    )
    accept_ratio: float | None = param(
        None,
        "A token is allowed when its probability is at least this share of the likeliest token's. "
        "Left out, the largest share up to 0.05 at which the speaker accepts 95% of what it heard.",
        minimum=0,
        maximum=1,
    )
    device: str = param("cpu", "Where PyTorch computes, such as cpu or cuda.")

    def build(self, tokens: int) -> nn.Module:
        """Return an untrained module for a vocabulary of that many tokens.

        The module takes token numbers, of shape (batch, length), and returns the logits of the token
        after each, of shape (batch, length, tokens). Each depends only on its own row, up to its place.
        """
        raise NotImplementedError(f"{type(self).__name__} must define build(self, tokens)")

    def open(self, setup: Setup) -> None:
        device.prepare(self.device, self.inexact)

    def learn(self, heard: list[Utterance], rng: Random) -> Trained:
        torch.manual_seed(rng.getrandbits(63))
        network = self._new_network(Vocabulary.of(heard))
        max_length = max([_LEAST_MAX_LENGTH, *(len(utterance.form) for utterance in heard)])
        causality.check_evaluation(network)
        if not heard:
            return Trained(State(network, max_length, [], None), self.accept_ratio)

        causality.check_training(network)
        examples = Examples(network, heard)
        schedule = schedule_for(len(heard), self.batch, self.epochs, self.rate, self.weight_decay)
        curve = train(network, examples, schedule, rng)
        causality.check_evaluation(network)  # weights that started at zero may have hidden a fault

        fitted_ratio = None
        if self.accept_ratio is None:
            fitted_ratio = acceptance.fit_ratio(network, examples, schedule.batch)
        return Trained(State(network, max_length, curve, fitted_ratio), self.accept_ratio)

    def restore(self, text: str, rng: Random) -> Trained:
        restored = state.restore(text, self._new_network)
        causality.check_evaluation(restored.network)
        return Trained(restored, self.accept_ratio)

    def _new_network(self, vocabulary: Vocabulary) -> Network:
        chosen = device.prepare(self.device, self.inexact)
        module = self.build(len(vocabulary))
        if not isinstance(module, nn.Module):
            raise TypeError(f"build must return a torch.nn.Module, not {type(module).__name__}")
        return Network(module.to(chosen), vocabulary, chosen)
