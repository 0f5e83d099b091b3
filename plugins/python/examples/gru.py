from dataclasses import dataclass

from torch import Tensor, nn

import patois.torch


class Network(nn.Module):
    def __init__(self, tokens: int, hidden: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(tokens, hidden)
        self.gru = nn.GRU(hidden, hidden, batch_first=True)
        self.out = nn.Linear(hidden, tokens)

    def forward(self, inputs: Tensor) -> Tensor:
        states, _ = self.gru(self.embed(inputs))
        logits: Tensor = self.out(states)
        return logits


@dataclass
class GRU(patois.torch.Learner):
    """A gated recurrent network."""

    hidden: int = patois.param(64, "Hidden units.", minimum=1)

    def build(self, tokens: int) -> nn.Module:
        return Network(tokens, self.hidden)
