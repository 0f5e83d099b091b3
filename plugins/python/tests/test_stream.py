import hashlib
import statistics
import unittest
from collections import Counter

from patois.stream import Shake, SplitMix


def words(seed, count, length):
    digest = hashlib.shake_128(seed.to_bytes(8, "little") + count.to_bytes(8, "little")).digest(8 * length)
    return [int.from_bytes(digest[i : i + 8], "little") for i in range(0, len(digest), 8)]


def chi_square(counts):
    expected = counts.total() / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts.values())


class StreamTests:
    def test_forgets_a_spare_normal_draw(self):
        rng = self.stream(1)
        self.assertEqual(rng.gauss(0, 1), rng.restart(1).gauss(0, 1))

    def test_first_draws_of_neighbouring_seeds_are_uniform(self):
        rng, n = self.stream(), 12_000
        draws = {
            "choice": lambda: rng.choice("abcdef"),
            "choices": lambda: rng.choices("abcdef")[0],
            "randint": lambda: rng.randint(1, 6),
            "large randrange": lambda: rng.randrange(6 << 100) >> 100,
            "sample": lambda: tuple(rng.sample("abc", 3)),
            "getrandbits": lambda: rng.getrandbits(70) * 6 >> 70,
        }
        for name, draw in draws.items():
            counts = Counter(rng.restart(seed) and draw() for seed in range(n))
            self.assertEqual(len(counts), 6, name)
            self.assertLess(chi_square(counts), 25.7, name)  # p = 0.0001, with 5 degrees of freedom

    def test_one_long_stream_has_the_moments_of_a_normal(self):
        rng = self.stream(1)
        draws = [rng.gauss(0, 1) for _ in range(40_000)]
        self.assertAlmostEqual(statistics.fmean(draws), 0, delta=0.02)  # four standard errors
        self.assertAlmostEqual(statistics.pstdev(draws), 1, delta=0.015)

    def test_refuses_an_empty_choice(self):
        self.assertRaises(IndexError, self.stream().choice, [])

    def test_the_steps_of_one_exchange_draw_independently(self):
        rng, n = self.stream(), 16_200
        counts = Counter(
            (seed % 3, *(rng.restart(seed + step).choice("abc") for step in range(3)))
            for seed in range(0, 4 * n, 4)
        )
        self.assertEqual(len(counts), 81)
        self.assertLess(chi_square(counts), 135.8)  # p = 0.0001, with 80 degrees of freedom


class ShakeTest(StreamTests, unittest.TestCase):
    stream = Shake

    def test_is_the_hash_of_its_seed_whatever_was_drawn_before(self):
        rng, seed = Shake(), 2**64 - 1
        want = words(seed, 0, 21) + words(seed, 1, 105) + words(seed, 2, 105)
        for earlier in (0, 1, 20, 21, 22, 126, 500):
            rng.restart(3)
            for _ in range(earlier):
                rng.random()
            rng.restart(seed)
            self.assertEqual(rng.random(), (want[0] >> 11) / 2**53)
            self.assertEqual([rng.getrandbits(64) for _ in want[1:]], want[1:])


class SplitMixTest(StreamTests, unittest.TestCase):
    stream = SplitMix

    def test_gives_the_published_words_whatever_was_drawn_before(self):
        rng = SplitMix(5)
        rng.random()
        rng.restart(0)
        self.assertEqual(rng.getrandbits(64), 0xE220A8397B1DCDAF)
        self.assertEqual(rng.getrandbits(64), 0x6E789E6AA1B965F4)
        self.assertEqual(rng.random(), (0x06C45D188009454F >> 11) / 2**53)
