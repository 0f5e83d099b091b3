"""Tests of patois.torch. They need torch, so `unittest discover tests` leaves this folder out."""

import json
import math
import subprocess
import sys
import unittest
from collections import Counter
from random import Random

import torch
from torch import nn

import patois.torch
from examples import gru, transformer
from patois import END, BadParam, Setup, Utterance
from patois.torch.batches import Examples
from patois.torch.network import Network
from patois.torch.schedule import schedule_for
from patois.torch.vocabulary import Vocabulary


def said(*texts):
    """Each text is "FORM" or "MEANING:FORM"."""
    parts = (text.rpartition(":") for text in texts)
    return [Utterance(form.split(), meaning.split()) for meaning, _, form in parts]


def learner_of(build, **params):
    return type("Mine", (patois.torch.Learner,), {"build": staticmethod(build)})(**params)


def bigram(**params):
    """A table of logits, whose best fit is known: the relative frequencies of pairs of tokens."""
    settings = {"epochs": 150, "batch": 1000, "rate": 0.5, "weight_decay": 0} | params
    return learner_of(lambda tokens: nn.Embedding(tokens, tokens), **settings)


class AgainstRelativeFrequencies(unittest.TestCase):
    heard = said("a b") * 60 + said("a c") * 20 + said("b") * 20

    @classmethod
    def setUpClass(cls):
        cls.speaker = bigram().learn(cls.heard, Random(1))

    def test_predictions_and_scores(self):
        after_a = self.speaker.predict(Utterance(["a"]))
        self.assertEqual(set(after_a), {END, "a", "b", "c"})
        self.assertAlmostEqual(after_a["b"], 0.75, delta=0.01)
        self.assertAlmostEqual(self.speaker.judge(Utterance(["a", "c"])).log_prob, math.log(0.2), delta=0.02)
        [tokens] = self.speaker.score_tokens(said("a c"))
        self.assertEqual([round(p, 2) for p in tokens], [0.8, 0.25, 1])

    def test_the_curve_ends_at_the_entropy_of_a_prediction(self):
        nats = -(60 * math.log(0.6) + 40 * math.log(0.2)) / 280
        self.assertEqual(len(self.speaker.curve()), 150)
        self.assertAlmostEqual(self.speaker.measure("loss"), nats, delta=0.005)

    def test_speech_follows_the_probabilities(self):
        counts = Counter(self.speaker.speak_all(Random(1), [()] * 4000))
        self.assertEqual(set(counts), set(self.heard))
        self.assertAlmostEqual(counts[self.heard[0]] / 4000, 0.6, delta=0.03)

    def test_a_given_ratio_replaces_the_states(self):
        strict = bigram(accept_ratio=0.4).restore(self.speaker.describe(), Random(1))
        verdicts = strict.judge_all(said("a b", "a c", "b"))  # their least odds are 1, 1/3 and 1/4
        self.assertEqual(list(map(bool, verdicts)), [True, False, False])
        self.assertEqual(set(strict.speak_all(Random(1), [()] * 50)), set(said("a b")))

    def test_the_fitted_ratio_accepts_95_percent(self):
        # Sorted, the least odds are 1/90, 2/90 twice, 3/90 three times, and then 4/90.
        heard = said("a") * 90 + said("b") + said("c") * 2 + said("d") * 3 + said("e") * 4
        speaker = bigram(epochs=300).learn(heard, Random(1))
        self.assertAlmostEqual(speaker.accept_ratio, 3 / 90, delta=0.001)
        verdicts = speaker.judge_all(said("a", "b", "c", "d", "e"))
        self.assertEqual(list(map(bool, verdicts)), [True, False, False, True, True])
        self.assertEqual(self.speaker.accept_ratio, 0.05)


class UnknownWordsAndSilence(unittest.TestCase):
    def test_unknown_tokens(self):
        speaker = bigram(epochs=5, accept_ratio=0).learn(said("X:a b"), Random(1))
        for utterance in said("X:a z", "Z:a b", "X:a X"):
            self.assertEqual(speaker.judge(utterance), (False, -math.inf))
            self.assertEqual(speaker.predict(utterance), {})
        self.assertNotIn("X", speaker.predict(*said("X:a")))
        cut, unknown_meaning = speaker.score_tokens(said("X:a z b", "Z:a"))
        self.assertEqual((cut[1:], unknown_meaning), ([0], []))
        self.assertEqual(speaker.produce([("Z",)]), [()])
        self.assertNotIn((), [u.form for u in speaker.speak_all(Random(1), [("X",)] * 100)])

    def test_a_child_that_heard_nothing_is_silent(self):
        speaker = bigram().learn([], Random(1))
        restored = bigram().restore(speaker.describe(), Random(1))
        self.assertEqual(restored.speak(Random(1), ()), Utterance())


class Defaults(unittest.TestCase):
    def test_the_schedule_is_the_built_in_networks(self):
        for heard, due in {1: (1, 200, 200, 0.01), 625: (8, 20, 1580, 0.002)}.items():
            for got, wanted in zip(schedule_for(heard), due, strict=False):
                self.assertAlmostEqual(got, wanted)
        self.assertEqual(schedule_for(100_000), (32, 20, 62_500, 0.001, 0.064))

    def test_they_generalise_from_a_few_dozen_pairs(self):
        def pair(a, b, shift=0):
            return Utterance([f"n{(a + shift) % 6}", f"v{b}"], [f"a{a}", f"b{b}"])

        meanings = Random(1).sample([(a, b) for a in range(6) for b in range(6)], 36)
        speaker = transformer.Transformer().learn([pair(*m) for m in meanings[:26]], Random(1))
        unheard = [pair(*m) for m in meanings[26:]]
        produced = speaker.produce([u.meaning for u in unheard])
        self.assertGreaterEqual(sum(form == u.form for form, u in zip(produced, unheard, strict=True)), 8)
        self.assertLessEqual(sum(bool(speaker.judge(pair(*m, shift=1))) for m in meanings), 3)


class Recurrent(nn.Module):
    def __init__(self, tokens, **options):
        super().__init__()
        self.embed = nn.Embedding(tokens, 8)
        self.gru = nn.GRU(8, 8, **options)
        self.out = nn.LazyLinear(tokens)

    def forward(self, inputs):
        return self.out(self.gru(self.embed(inputs))[0])


class Peeks(nn.Module):
    """Adds the next token, times a gate, in the modes that it is given."""

    def __init__(self, tokens, gate, modes):
        super().__init__()
        self.table = nn.Embedding(tokens, tokens)
        self.gate = nn.Parameter(torch.tensor(gate))
        self.modes = modes

    def forward(self, inputs):
        following = nn.functional.pad(inputs[:, 1:], (0, 1))
        peek = nn.functional.one_hot(following, self.table.num_embeddings) * (self.training in self.modes)
        return self.table(inputs) + self.gate * peek


class Refusals(unittest.TestCase):
    def refuse(self, message, build, **params):
        with self.assertRaisesRegex(Exception, message):
            learner_of(build, **{"epochs": 5} | params).learn(said("a b c", "b a"), Random(1))

    def test_modules_that_are_not_causal(self):
        self.refuse("not causal:", lambda n: Recurrent(n, batch_first=True, bidirectional=True))
        self.refuse("not causal:", lambda n: Recurrent(n, batch_first=False))
        self.refuse("not causal:", lambda n: Peeks(n, 0.0, {True, False}))
        self.refuse("not causal in training", lambda n: Peeks(n, 1.0, {True}))

    def test_other_mistakes(self):
        self.refuse("shape", lambda n: nn.Embedding(n, n + 1))
        self.refuse("not a tuple", lambda n: nn.Sequential(nn.Embedding(n, n), nn.GRU(n, n)))
        self.refuse("must return a torch.nn.Module", lambda n: None)
        self.refuse("diverged", lambda n: nn.Embedding(n, n), rate=1e6, weight_decay=1)

    def test_a_device_that_cannot_compute(self):
        self.addCleanup(torch.use_deterministic_algorithms, False)
        for name in ("cuda:99", "meta", "gpu"):
            with self.assertRaisesRegex(BadParam, f"device: .*{name}"):
                bigram(device=name).open(Setup())

    def test_bad_states(self):
        text = gru.GRU(hidden=4, epochs=1).learn(said("a b"), Random(1)).describe()
        unsorted = json.dumps(json.loads(text) | {"words": ["b", "a"]})
        for message, state in {
            "not the description": "{}",
            "other parameters": text,
            "sorted": unsorted,
        }.items():
            with self.assertRaisesRegex(ValueError, message):
                gru.GRU(hidden=5).restore(state, Random(1))


class Resources(unittest.TestCase):
    def test_it_uses_one_thread(self):
        torch.set_num_threads(4)
        bigram(epochs=1).learn(said("a"), Random(1))
        self.assertEqual(torch.get_num_threads(), 1)

    def test_batches_and_the_examples_stay_on_the_device(self):
        heard = said("X:a b", "b")
        vocabulary = Vocabulary.of(heard)
        for learner in (gru.GRU(), transformer.Transformer()):
            network = Network(learner.build(len(vocabulary)).to("meta"), vocabulary, torch.device("meta"))
            [(inputs, targets)] = Examples(network, heard).batches([0, 1], 2)
            self.assertTrue(inputs.is_meta and targets.is_meta and network.logits(inputs).is_meta)

    def test_patois_alone_does_not_import_torch(self):
        subprocess.run(
            [sys.executable, "-c", "import sys, patois; sys.exit('torch' in sys.modules)"], check=True
        )
