"""A learner for Patois. Change it into your own, then run `patois plugin check ./learner.py`."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import patois


@dataclass
class Memory(patois.Speaker):
    sentences: list[patois.Utterance]

    def speak(self, rng: Random, meaning: patois.Phrase) -> patois.Utterance:
        return rng.choice(self.sentences) if self.sentences else patois.Utterance()

    def judge(self, utterance: patois.Utterance) -> bool:
        return utterance in self.sentences


@dataclass
class Parrot(patois.Learner):
    """Repeats the sentences that it heard often enough."""

    times: int = patois.param(1, "How often a sentence must be heard to be remembered.", minimum=1)

    def learn(self, heard: list[patois.Utterance], rng: Random) -> Memory:
        return Memory([sentence for sentence, count in Counter(heard).items() if count >= self.times])
