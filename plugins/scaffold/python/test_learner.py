"""Run with `python3 -m unittest`. A learner is a plain class, so a test needs no simulator."""

import unittest
from random import Random

from learner import Parrot

from patois import Utterance

COMMON, RARE = Utterance(["birds", "sing"]), Utterance(["fish", "sing"])


class ParrotTest(unittest.TestCase):
    def test_remembers_only_what_it_heard_often_enough(self):
        speaker = Parrot(times=2).learn([COMMON, RARE, COMMON], Random(1))
        self.assertTrue(speaker.judge(COMMON))
        self.assertFalse(speaker.judge(RARE))
        self.assertEqual(speaker.speak(Random(2), ()), COMMON)

    def test_says_nothing_after_hearing_nothing(self):
        self.assertEqual(Parrot().learn([], Random(1)).speak(Random(2), ()), Utterance())


if __name__ == "__main__":
    unittest.main()
