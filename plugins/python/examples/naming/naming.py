from random import Random

from patois import Learner, Phrase, Role, Speaker, Utterance


class Namer(tuple[Utterance, ...], Speaker):
    """A speaker is the words that it knows. A tuple cannot be changed by mistake."""

    def speak(self, rng: Random, meaning: Phrase) -> Utterance:
        return rng.choice(self) if self else Utterance([f"w{rng.getrandbits(60):x}"])

    def judge(self, utterance: Utterance) -> bool:
        return utterance in self

    def update(self, utterance: Utterance, role: Role, success: bool, rng: Random) -> "Namer":
        word = (utterance,)
        if success:
            return self if len(self) == 1 else Namer(word)
        if role == "hearer" or not self:  # it has just heard the word, or invented it
            return Namer(self + word)
        return self


class NamingGame(Learner):
    """Collects words until one succeeds, and then forgets the others."""

    abilities = ("update",)

    def learn(self, heard: list[Utterance], rng: Random) -> Namer:
        return Namer(dict.fromkeys(heard))
