name: committed-minority
description: A minority that never gives up its word converts everyone, once it is about a tenth of the population.
seed: 1
replicates: 10
generations: 49 # of 10 rounds each

founders:
  sentences: 0

learners:
  committed:
    plugin: naming
    params: {word: new, committed: true}
  majority:
    plugin: naming
    params: {word: old}

population:
  size: 1000
  learn_while_talking: true
  replace: 0
  interactions: 10
  mix: {committed: 0.1, majority: rest}

measures: [converted, coherence]

sweep:
  population.mix.committed: [0.06, 0.08, 0.09, 0.1, 0.12]
