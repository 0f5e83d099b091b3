"""Writes a trained network as JSON, from which it is restored exactly."""

import base64
import io
import json
from collections.abc import Callable
from dataclasses import dataclass

import torch

from .network import Network
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class State:
    """All that a child learned."""

    network: Network
    max_length: int
    """The most words that it says."""
    curve: list[float]
    fitted_ratio: float | None


def describe(state: State) -> str:
    weights = io.BytesIO()
    torch.save(state.network.module.state_dict(), weights)
    description = {
        "words": state.network.vocabulary.words,
        "meaning_tokens": state.network.vocabulary.meaning_tokens,
        "max_length": state.max_length,
        "curve": state.curve,
        "accept_ratio": state.fitted_ratio,
        "weights": base64.b64encode(weights.getvalue()).decode(),
    }
    return json.dumps(description)


def restore(text: str, new_network: Callable[[Vocabulary], Network]) -> State:
    try:
        description = json.loads(text)
        vocabulary = Vocabulary(description["words"], description["meaning_tokens"])
        saved = io.BytesIO(base64.b64decode(description["weights"]))
        weights = torch.load(saved, map_location="cpu", weights_only=True)  # which runs no code
        rest = description["max_length"], description["curve"], description["accept_ratio"]
    except Exception as error:
        raise ValueError(f"not the description of a PyTorch learner's speaker: {error!r:.200}") from None
    if vocabulary.words != description["words"] or vocabulary.meaning_tokens != description["meaning_tokens"]:
        raise ValueError("words and meaning_tokens must each be sorted, with no token given twice")
    network = new_network(vocabulary)
    try:
        network.module.load_state_dict(weights)
    except RuntimeError as error:
        raise ValueError(f"the state is that of another module, or of other parameters: {error}") from None
    return State(network, *rest)
