from dataclasses import dataclass
from random import Random

from patois import Learner, Phrase, Role, Speaker, Utterance


@dataclass
class Namer(Speaker):
    words: tuple[Utterance, ...]

    def speak(self, rng: Random, meaning: Phrase) -> Utterance:
        if self.words:
            return rng.choice(self.words)
        return Utterance([f"w{rng.getrandbits(60):x}"])

    def judge(self, utterance: Utterance) -> bool:
        return utterance in self.words

    def update(self, utterance: Utterance, role: Role, success: bool, rng: Random) -> "Namer":
        if success:
            return self if len(self.words) == 1 else Namer((utterance,))
        if role == "hearer" or not self.words:
            return Namer((*self.words, utterance))
        return self


class NamingGame(Learner):
    """Collects words until one succeeds, and then forgets the others."""

    abilities = ("update",)

    def learn(self, heard: list[Utterance], rng: Random) -> Namer:
        return Namer(tuple(dict.fromkeys(heard)))
