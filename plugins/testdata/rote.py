"""The built-in rote learner again, with every ability, to be compared with it."""

import json
import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import patois
from patois import Utterance


@dataclass
class Rote(patois.Learner):
    """Memorises what it hears.

    This paragraph is not in the summary.
    """

    version = "7"
    abilities = (
        *("meanings", "scores", "interpret", "produce", "predict", "describe"),
        *("restore", "name", "entropy", "curve", "explain", "score_tokens", "update", "deterministic"),
    )
    measures = ("language_size",)

    whole: int = patois.param(1, "A whole number.", minimum=1)
    share: float | None = None
    mood: Literal["calm", "cross"] = "calm"
    weights: list[float] = patois.param([0.5])
    table: str | None = patois.param(None, format="file")

    def open(self, setup):
        if self.mood == "cross":
            raise patois.BadParam("mood", "will not do")
        self.setup = setup

    def notes(self):
        return [repr(self), repr(self.setup)]

    def candidates(self):
        return []

    def learn(self, heard, rng):
        return Memory(sorted(heard))

    def restore(self, text, rng):
        return Memory([Utterance(*pair) for pair in json.loads(text)])

    def explain(self, heard, rng):
        return f"keeps {len(heard)} utterances"


@dataclass
class Memory(patois.Speaker):
    heard: list

    def given(self, meaning):
        return [u for u in self.heard if not meaning or u.meaning == meaning]

    def speak(self, rng, meaning):
        return rng.choice(self.given(meaning) or [Utterance((), meaning)])

    def judge(self, utterance):
        forms = [u.form for u in self.given(utterance.meaning)]
        count = forms.count(utterance.form)
        return patois.Verdict(count > 0, math.log(count / len(forms)) if count else -math.inf)

    def interpret(self, form):
        return commonest(u.meaning for u in self.heard if u.form == form and u.meaning)

    def produce(self, meanings):
        return [(commonest(u.form for u in self.given(meaning)) or [()])[0] for meaning in meanings]

    def predict(self, prefix):
        n = len(prefix.form)
        following = [
            (*u.form, patois.END)[n] for u in self.given(prefix.meaning) if u.form[:n] == prefix.form
        ]
        return {token: following.count(token) / len(following) for token in sorted(set(following))}

    def score_tokens(self, heard):
        return [
            [
                self.predict(Utterance(u.form[:n], u.meaning)).get(token, 0)
                for n, token in enumerate((*u.form, patois.END))
            ]
            for u in heard
        ]

    def update(self, utterance, role, success, rng):
        return Memory(sorted([*self.heard, utterance])) if role == "hearer" else self

    def describe(self):
        return json.dumps(self.heard)

    def name(self):
        return str(hash(frozenset(self.heard)))

    def entropy(self):
        return -sum(
            n / len(self.heard) * math.log2(n / len(self.heard)) for n in Counter(self.heard).values()
        )

    def curve(self):
        return [2, 1]

    def measure(self, name):
        return len(set(self.heard))


def commonest(items):
    counts = Counter(items)
    return sorted(item for item in counts if counts[item] == max(counts.values()))
