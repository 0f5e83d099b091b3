"""About the cheapest learner there can be, so that nearly all the time is the driver's."""

from random import Random

import patois


class Memory(patois.Speaker):
    def __init__(self, heard: list[patois.Utterance]) -> None:
        self.heard, self.known = heard, set(heard)

    def speak(self, rng: Random, meaning: patois.Phrase) -> patois.Utterance:
        return rng.choice(self.heard)

    def judge(self, utterance: patois.Utterance) -> bool:
        return utterance in self.known


class Trivial(patois.Learner):
    """Repeats what it heard."""

    def learn(self, heard: list[patois.Utterance], rng: Random) -> Memory:
        return Memory(heard)
