"""A PyTorch model as a learner. It needs torch; scenario.yaml runs it on question formation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import torch
from torch import Tensor, nn

import patois
from patois import END, Phrase, Utterance, param

START = "<the form>"  # no token holds a space, so this is never a word
UNSCORED = -100  # the target that cross_entropy ignores


class Network(nn.Module):
    """Reads a meaning, then START, then predicts each token of the form and its END."""

    def __init__(self, tokens: int, hidden: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(tokens, hidden)
        self.gru = nn.GRU(hidden, hidden, batch_first=True)
        self.out = nn.Linear(hidden, tokens)

    def forward(self, inputs: Tensor, state: Tensor | None = None) -> tuple[Tensor, Tensor | None]:
        outputs, state = self.gru(self.embed(inputs), state)
        return self.out(outputs), state


@dataclass
class GRU(patois.Learner):
    """A gated recurrent network that reads a meaning and emits its form."""

    abilities = ("meanings", "scores", "produce", "curve")

    hidden: int = param(64, "Hidden units.", minimum=1)
    epochs: int = param(5, "Passes over what was heard.", minimum=1)
    batch: int = param(32, "Utterances for each change of the weights.", minimum=1)
    rate: float = param(0.005, "Adam's learning rate.", exclusiveMinimum=0)
    accept_ratio: float = param(
        0.05,
        "A token is allowed when it has this share of the likeliest's probability.",
        minimum=0,
        maximum=1,
    )

    def learn(self, heard: list[Utterance], rng: Random) -> "Trained":
        torch.manual_seed(rng.getrandbits(63))  # every draw must descend from rng
        words = sorted({END, *(word for u in heard for word in u.form)})
        tokens = [*words, START, *sorted({word for u in heard for word in u.meaning} - set(words))]
        numbers = {token: i for i, token in enumerate(tokens)}
        network = Network(len(tokens), self.hidden)
        optimiser = torch.optim.Adam(network.parameters(), self.rate)

        inputs = [torch.tensor([numbers[t] for t in (*u.meaning, START, *u.form)]) for u in heard]
        targets = [
            torch.tensor([UNSCORED] * len(u.meaning) + [numbers[t] for t in (*u.form, END)]) for u in heard
        ]
        losses = []
        for epoch in range(self.epochs if heard else 0):
            order, total = rng.sample(range(len(heard)), len(heard)), 0.0
            for start in range(0, len(heard), self.batch):
                chosen = order[start : start + self.batch]
                logits, _ = network(nn.utils.rnn.pad_sequence([inputs[i] for i in chosen], True))
                wanted = nn.utils.rnn.pad_sequence([targets[i] for i in chosen], True, UNSCORED)
                loss = nn.functional.cross_entropy(logits[..., : len(words)].transpose(1, 2), wanted)
                optimiser.zero_grad()
                torch.autograd.backward(loss)
                nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimiser.step()
                total += loss.item() * len(chosen)
            losses.append(total / len(heard))
            patois.report_progress(f"pass {epoch + 1}/{self.epochs}, loss {losses[-1]:.3f}")
        longest = 2 * max((len(u.form) for u in heard), default=0)
        return Trained(network.requires_grad_(False), words, numbers, longest, self.accept_ratio, losses)


@dataclass
class Trained(patois.Speaker):
    """Takes one utterance at a time, because the shape of a batch would change the last digits."""

    network: Network
    words: list[str]
    numbers: dict[str, int]
    longest: int
    accept_ratio: float
    losses: list[float]

    def speak(self, rng: Random, meaning: Phrase) -> Utterance:
        def draw(p: Tensor) -> int:
            return rng.choices(range(len(p)), (p * (p >= self.accept_ratio * p.max())).tolist())[0]

        return Utterance(self._emit(meaning, draw), meaning)

    def produce(self, meanings: Sequence[Phrase]) -> list[list[str]]:
        return [self._emit(meaning, lambda p: int(p.argmax())) for meaning in meanings]

    def judge(self, utterance: Utterance) -> patois.Verdict:
        form, meaning = utterance
        if not (self._knows(meaning) and set(form) <= set(self.words)):
            return patois.Verdict(False, float("-inf"))
        p = self._next((*meaning, START, *form), None)[0][len(meaning) :]
        said = p[range(len(p)), [self.numbers[t] for t in (*form, END)]]
        return patois.Verdict(bool((said >= self.accept_ratio * p.amax(1)).all()), float(said.log().sum()))

    def curve(self) -> list[float]:
        return self.losses

    def _knows(self, meaning: Phrase) -> bool:
        return all(token in self.numbers for token in meaning)

    def _next(self, tokens: Sequence[str], state: Tensor | None) -> tuple[Tensor, Tensor | None]:
        """Return the probability of each word after each of tokens, and the new state."""
        logits, state = self.network(torch.tensor([[self.numbers[t] for t in tokens]]), state)
        return logits[0, :, : len(self.words)].double().softmax(1), state

    def _emit(self, meaning: Phrase, choose: Callable[[Tensor], int]) -> list[str]:
        form: list[str] = []
        state = None
        while self._knows(meaning) and len(form) < self.longest:
            p, state = self._next(form[-1:] or (*meaning, START), state)
            if (word := self.words[choose(p[-1])]) == END:
                break
            form.append(word)
        return form
