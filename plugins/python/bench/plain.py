"""The population of scenario.yaml as a plain loop. It prints the mean coherence of the last generation.

usage: plain.py [REPLICATES GENERATIONS SIZE INTERACTIONS SENTENCES]
"""

import sys
from random import Random

from trivial import Trivial

from patois import Utterance


def run(rng: Random, generations: int, size: int, interactions: int, sentences: int) -> float:
    learner = Trivial()
    lessons = [[Utterance(rng.choices("ab", k=6)) for _ in range(sentences)] for _ in range(size)]
    for generation in range(generations + 1):
        agents = [learner.learn(heard, rng) for heard in lessons]
        successes = [0] * size
        for i, speaker in enumerate(agents):
            for step in rng.choices(range(1, size), k=interactions):
                hearer = (i + step) % size
                if agents[hearer].judge(speaker.speak(rng, ())):
                    successes[i] += 1
                    successes[hearer] += 1
        if generation < generations:
            parents = rng.choices(agents, successes if any(successes) else None, k=size)
            lessons = [[parent.speak(rng, ()) for _ in range(sentences)] for parent in parents]
    return sum(successes) / (2 * size * interactions)


if __name__ == "__main__":
    replicates, *settings = [int(word) for word in sys.argv[1:]] or [1, 100, 100, 100, 100]
    print(sum(run(Random(seed), *settings) for seed in range(replicates)) / replicates)
