name: compress-express
description: A language comes to compose only when it is both learned by new speakers and used with care (Kirby et al. 2015).
seed: 1
replicates: 300
generations: 99

meanings: {sizes: [2, 2]}

founders:
  corpus: holistic.tsv
  sentences: 20

learners:
  signals:
    plugin: signals
    params: {signals: [a a, a b, b a, b b], prior: compressible, slip: 0.05}

population:
  size: 2
  interactions: 10
  selection: none
  learn_while_talking: true

transmission:
  from: transcript
  sentences: 20

measures: [degenerate, compositional, holistic, other, coherence]

sweep:
  together:
    - {population.replace: 2, learners.signals.params.careful: false}  # learning alone
    - {population.replace: 0, learners.signals.params.careful: true}   # communication alone
    - {population.replace: 2, learners.signals.params.careful: true}   # both
