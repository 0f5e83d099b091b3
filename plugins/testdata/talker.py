"""Learns while it talks, by every means that an exchange has to get right."""

import random
from dataclasses import dataclass

import patois
from patois import Utterance


@dataclass
class Talker(patois.Learner):
    abilities = ("meanings", "interpret", "describe", "update")
    forgets_to_return: bool = False

    def learn(self, heard, rng):
        if self.forgets_to_return:
            return Forgetful(())
        return Single(())


@dataclass
class Single(patois.Speaker):
    history: tuple

    def speak(self, rng, meaning):
        length = (len(self.history) + random.randrange(4)) % 4
        return Utterance([rng.choice("ab")] * length, meaning)

    def judge(self, utterance):
        return patois.Verdict((len(self.history) + len(utterance.form)) % 2 == 0, 0.0)

    def interpret(self, form):
        return [["X"], ["Y"], ["Z"]][: (len(self.history) + len(form)) % 4]

    def update(self, utterance, role, success, rng):
        history = (*self.history, (utterance, role, success, rng.random(), random.random()))
        return Batched(history) if len(history) > 20 else Single(history)

    def describe(self):
        return repr(self)


class Batched(Single):
    """Its batches differ from its single steps, which are therefore never to be used."""

    def speak_all(self, rng, meanings):
        return [Utterance([rng.choice("cd")] * random.randrange(3), meaning) for meaning in meanings]

    def judge_all(self, heard):
        return ["c" in utterance.form for utterance in heard]


class Forgetful(Single):
    def update(self, utterance, role, success, rng):
        pass
