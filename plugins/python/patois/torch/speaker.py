"""A trained network as a speaker. No answer depends on what else is in its call."""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from random import Random

from torch import Tensor

from ..interface import Phrase, Speaker, Utterance, Verdict
from . import acceptance
from .state import State, describe
from .vocabulary import BOUNDARY

_REMEMBERED_PREFIXES = 1024


class Trained(Speaker):
    def __init__(self, state: State, accept_ratio: float | None) -> None:
        """The ratio is the one given, or else the one fitted, or else the highest that is ever fitted."""
        self._state = state
        self._network = state.network
        self._vocabulary = state.network.vocabulary
        ratios = (accept_ratio, state.fitted_ratio, acceptance.MAX_RATIO)
        self.accept_ratio = next(ratio for ratio in ratios if ratio is not None)

    def speak(self, rng: Random, meaning: Phrase) -> Utterance:
        return self.speak_all(rng, [meaning])[0]

    def speak_all(self, rng: Random, meanings: Sequence[Phrase]) -> list[Utterance]:
        """Draw each token from those allowed, in proportion to their probabilities."""
        allowed_after = lru_cache(_REMEMBERED_PREFIXES)(self._allowed_after)

        def draw(form: Phrase, meaning: Phrase) -> int:
            outputs, odds = allowed_after(form, meaning)
            return rng.choices(outputs, odds)[0] if outputs else BOUNDARY

        return [Utterance(self._emit(meaning, draw), meaning) for meaning in meanings]

    def produce(self, meanings: Sequence[Phrase]) -> list[Phrase]:
        """Take the likeliest token at each step."""

        def likeliest(form: Phrase, meaning: Phrase) -> int:
            return int(self._odds_after(form, meaning).argmax())

        forms = {meaning: self._emit(meaning, likeliest) for meaning in set(meanings)}
        return [forms[meaning] for meaning in meanings]

    def judge(self, utterance: Utterance) -> Verdict:
        if not self._vocabulary.knows(utterance):
            return Verdict(False, -math.inf)
        log_probs = self._network.log_probs(*utterance)
        odds = self._of_tokens(acceptance.odds(log_probs), utterance.form)
        log_prob = math.fsum(self._of_tokens(log_probs, utterance.form))
        return Verdict(min(odds) >= self.accept_ratio, log_prob)

    def judge_all(self, heard: Sequence[Utterance]) -> list[Verdict]:
        return list(map(cache(self.judge), heard))

    def predict(self, prefix: Utterance) -> dict[str, float]:
        if not self._vocabulary.knows(prefix):
            return {}
        probabilities = self._network.log_probs(*prefix)[-1].exp()
        return dict(zip(self._vocabulary.outputs, probabilities.tolist(), strict=True))

    def score_tokens(self, heard: Sequence[Utterance]) -> list[list[float]]:
        return [self._score_tokens(utterance) for utterance in heard]

    def describe(self) -> str:
        return describe(self._state)

    def curve(self) -> list[float]:
        return list(self._state.curve)

    def measure(self, name: str) -> float:
        """Return the loss of the last pass, or 0 if nothing was heard."""
        return self._state.curve[-1] if self._state.curve else 0

    def _emit(self, meaning: Phrase, choose: Callable[[Phrase, Phrase], int]) -> Phrase:
        """Return the form that choose picks, token by token, or silence for an unknown meaning."""
        form: Phrase = ()
        if not self._vocabulary.knows_meaning(meaning):
            return form
        while len(form) < self._state.max_length:
            output = choose(form, meaning)
            if output == BOUNDARY:
                break
            form += (self._vocabulary.outputs[output],)
        return form

    def _odds_after(self, form: Phrase, meaning: Phrase) -> Tensor:
        odds = acceptance.odds(self._network.log_probs(form, meaning)[-1])
        if not form:
            odds[BOUNDARY] = 0  # to end here would be silence
        return odds

    def _allowed_after(self, form: Phrase, meaning: Phrase) -> tuple[list[int], list[float]]:
        """Return the outputs that may be said next, and their odds."""
        odds = self._odds_after(form, meaning)
        allowed = (odds >= self.accept_ratio) & (odds > 0)
        return allowed.nonzero().flatten().tolist(), odds[allowed].tolist()

    def _score_tokens(self, utterance: Utterance) -> list[float]:
        """Stop with the 0 of the first unknown word."""
        form, meaning = utterance
        if not self._vocabulary.knows_meaning(meaning):
            return []
        known = self._vocabulary.known_words(form)
        probabilities = self._of_tokens(self._network.log_probs(known, meaning).exp(), known)
        if known != form:
            probabilities[-1] = 0
        return probabilities

    def _of_tokens(self, values: Tensor, form: Phrase) -> list[float]:
        """Pick, from a row of values for each place, those of the form's words and of its end."""
        targets = self._vocabulary.targets(form)
        return values[range(len(targets)), targets].tolist()
