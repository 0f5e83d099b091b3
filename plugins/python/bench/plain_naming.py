"""The game of examples/naming as a plain loop, which changes lists in place. It prints the last coherence.

usage: plain_naming.py [SIZE ROUNDS]
"""

import sys
from random import Random


def exchange(speaker: list[int], hearer: list[int], rng: Random) -> bool:
    if not speaker:
        speaker.append(rng.getrandbits(60))
    word = rng.choice(speaker)
    if word in hearer:
        speaker[:] = hearer[:] = [word]
        return True
    hearer.append(word)
    return False


def run(rng: Random, size: int, rounds: int) -> float:
    order = list(range(size))
    agents: list[list[int]] = [[] for _ in order]
    successes = 0
    for _ in range(rounds):
        rng.shuffle(order)
        successes = 0
        for speaker in order:
            hearer = (speaker + 1 + rng.randrange(size - 1)) % size
            successes += exchange(agents[speaker], agents[hearer], rng)
    return successes / size


if __name__ == "__main__":
    settings = [int(word) for word in sys.argv[1:]] or [10_000, 300]
    print(run(Random(0), *settings))
