"""The generators that a learner is given.

Every passage, child and update has its own seed, and seeding the standard generator takes longer
than a small learner does. Seeding these costs nothing until the first draw.
"""

from collections.abc import Callable, Iterator
from hashlib import shake_128
from itertools import chain, repeat
from operator import mul, rshift
from random import Random
from struct import Struct
from typing import Any, NoReturn

WORD_MASK = 2**64 - 1

_KEY = Struct("<2Q")
# One round of the hash gives 21 words, which is all that most seeds are asked for.
_FIRST = Struct("<21Q")
_LATER = Struct("<105Q")


class Stream(Random):
    """A Random that draws from words of 64 bits. A subclass defines _word, random and restart."""

    _word: Callable[[], int]

    def __init__(self, seed: int = 0) -> None:
        self.restart(seed)

    def restart(self, seed: int) -> "Stream":
        """Become the stream that a seed of 64 bits names."""
        raise NotImplementedError

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.restart(Random(a).getrandbits(64))

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        for _ in range(0, k, 64):
            bits = bits << 64 | self._word()
        return bits >> (-k % 64)

    def _randbelow(self, n: int) -> int:
        """Serve randrange, shuffle and sample. It departs from uniform by less than 2**-32."""
        if n >> 32:
            width = n.bit_length() + 64
            return self.getrandbits(width) * n >> width
        return self._word() * n >> 64

    def choice(self, seq: Any) -> Any:
        return seq[self._word() * len(seq) >> 64]

    def getstate(self) -> NoReturn:
        raise NotImplementedError("this rng cannot be kept or copied: use Random(rng.getrandbits(64))")


class Shake(Stream):
    """Its words are SHAKE128 of the seed and a counter. The first is slow, and the rest are very fast."""

    def __init__(self, seed: int = 0) -> None:
        self._block: list[int] = []
        words = chain.from_iterable(self._blocks())
        self._word = words.__next__
        # The top 53 bits of each word, as a fraction. Built from iterators, so that a draw runs no Python.
        self.random = map(mul, map(rshift, words, repeat(11)), repeat(2.0**-53)).__next__  # type: ignore[method-assign]
        super().__init__(seed)

    def restart(self, seed: int) -> Stream:
        self._block.clear()  # which ends the iterator over it
        self._seed = seed
        self._count = 0
        self.gauss_next = None
        return self

    def _blocks(self) -> Iterator[list[int]]:
        while True:
            words = _LATER if self._count else _FIRST
            key = _KEY.pack(self._seed, self._count)
            self._block = list(words.unpack(shake_128(key).digest(words.size)))
            self._count += 1
            yield self._block


class SplitMix(Stream):
    """Its words are those of SplitMix64. It suits the steps of an exchange, which each draw very few.

    It takes any seed modulo 2**64.
    """

    __slots__ = ("_state", "gauss_next")

    # Random would give a subclass that defines random another _randbelow.
    _randbelow = Stream._randbelow

    def restart(self, seed: int) -> Stream:
        self._state = seed
        self.gauss_next = None
        return self

    def random(self) -> float:
        return (self._word() >> 11) * 2.0**-53

    def _word(self) -> int:
        word = self._state = (self._state + 0x9E3779B97F4A7C15) & WORD_MASK
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & WORD_MASK
        word = (word ^ word >> 27) * 0x94D049BB133111EB & WORD_MASK
        return word ^ word >> 31
