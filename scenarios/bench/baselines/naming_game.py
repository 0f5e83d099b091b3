"""The minimal naming game, as a plain loop, in Mesa or as a hand-specialised Numba loop.

    python naming_game.py plain|mesa|numba AGENTS ROUNDS

In a round every agent speaks once, in a random order. Start-up and compilation are not timed.
Prints the mean share of successes, then exchanges a second.
"""

import random
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

# An engine takes a size, rounds and a seed, and returns the share of successes in each round.
Engine = Callable[[int, int, int], Any]


def exchange(speaker: list[int], hearer: list[int], rng: random.Random) -> bool:
    if not speaker:
        speaker.append(rng.getrandbits(60))
    word = rng.choice(speaker)
    if word in hearer:
        speaker[:] = hearer[:] = [word]
        return True
    hearer.append(word)
    return False


def plain(size: int, rounds: int, seed: int) -> list[float]:
    rng, order, shares = random.Random(seed), list(range(size)), []
    words: list[list[int]] = [[] for _ in order]
    for _ in range(rounds):
        rng.shuffle(order)
        won = sum(exchange(words[i], words[(i + 1 + rng.randrange(size - 1)) % size], rng) for i in order)
        shares.append(won / size)
    return shares


def with_mesa() -> Engine:
    import mesa

    class Namer(mesa.Agent):  # type: ignore[misc]
        def __init__(self, model: mesa.Model) -> None:
            super().__init__(model)
            self.words: list[int] = []

        def step(self) -> None:
            while (other := self.random.choice(self.model.everyone)) is self:
                pass
            self.model.won += exchange(self.words, other.words, self.random)

    def run(size: int, rounds: int, seed: int) -> list[float]:
        model, shares = mesa.Model(seed=seed), []
        model.everyone = [Namer(model) for _ in range(size)]
        for _ in range(rounds):
            model.won = 0
            model.agents.shuffle_do("step")
            shares.append(model.won / size)
        return shares

    return run


def with_numba() -> Engine:
    import numba

    @numba.njit  # type: ignore[untyped-decorator]
    def run(size: int, rounds: int, seed: int) -> Any:
        np.random.seed(seed)
        words, known = np.zeros((size, 16 + 4 * int(size**0.5)), np.int32), np.zeros(size, np.int32)
        order, shares, coined = np.arange(size), np.zeros(rounds), 0
        for r in range(rounds):
            np.random.shuffle(order)
            for i in order:
                j = (i + 1 + np.random.randint(size - 1)) % size
                if known[i] == 0:
                    coined += 1
                    words[i, 0], known[i] = coined, 1
                word = words[i, np.random.randint(known[i])]
                for k in range(known[j]):
                    if words[j, k] == word:
                        words[i, 0], words[j, 0], known[i], known[j] = word, word, 1, 1
                        shares[r] += 1 / size
                        break
                else:
                    words[j, known[j]] = word
                    known[j] += 1
        return shares

    engine: Engine = run
    engine(4, 1, 0)
    return engine


if __name__ == "__main__":
    engines: dict[str, Callable[[], Engine]] = {
        "plain": lambda: plain,
        "mesa": with_mesa,
        "numba": with_numba,
    }
    run = engines[sys.argv[1]]()
    size, rounds = map(int, sys.argv[2:4])
    began = time.perf_counter()
    shares = run(size, rounds, 0)
    seconds = time.perf_counter() - began
    print(f"{np.mean(shares):.3f} {size * rounds / seconds:.0f}")
