"""An author's module, together with the vocabulary that it was built for."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ..interface import Phrase
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class Network:
    module: nn.Module
    vocabulary: Vocabulary
    device: torch.device

    def logits(self, inputs: Tensor) -> Tensor:
        """Return the logits of the vocabulary's outputs after each input: (batch, length, outputs)."""
        logits = self.module(inputs)
        due = (*inputs.shape, len(self.vocabulary))
        found = tuple(logits.shape) if isinstance(logits, Tensor) else f"a {type(logits).__name__}"
        if found != due:
            raise TypeError(
                f"the module must return a tensor of shape (batch, length, tokens), here {due}, not {found}"
            )
        outputs: Tensor = logits[..., : len(self.vocabulary.outputs)]
        return outputs

    @torch.no_grad()
    def log_probs(self, form: Phrase, meaning: Phrase) -> Tensor:
        """Return the log probability of each output, before each word of form and after the last.

        It takes one utterance, because the shape of a batch would change the last digits.
        """
        inputs = torch.tensor([self.vocabulary.inputs(form, meaning)], device=self.device)
        logits = self.logits(inputs)[0, len(meaning) :]
        return logits.cpu().double().log_softmax(1)
