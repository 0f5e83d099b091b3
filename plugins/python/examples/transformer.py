from dataclasses import dataclass

import torch
from torch import Tensor, nn

import patois.torch


class Network(nn.Module):
    def __init__(self, tokens: int, width: int, layers: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(tokens, width)
        self.places = nn.Embedding(128, width)
        layer = nn.TransformerEncoderLayer(width, 4, 4 * width, batch_first=True)
        self.layers = nn.TransformerEncoder(layer, layers)
        self.out = nn.Linear(width, tokens)

    def forward(self, inputs: Tensor) -> Tensor:
        places = torch.arange(inputs.shape[1], device=inputs.device)
        states = self.embed(inputs) + self.places(places.clamp(max=127))
        later = places > places[:, None]  # what each place may not attend to
        logits: Tensor = self.out(self.layers(states, later, is_causal=True))
        return logits


@dataclass
class Transformer(patois.torch.Learner):
    """A small causal Transformer, with four heads."""

    width: int = patois.param(64, "Units for each token.", minimum=4, multipleOf=4)
    layers: int = patois.param(2, "Layers of attention.", minimum=1)

    def build(self, tokens: int) -> nn.Module:
        return Network(tokens, self.width, self.layers)
