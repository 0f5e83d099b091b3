name: weak-biases
description: Where a language is learned, a weak inherited bias is enough to keep it. The control hears nothing, and evolves a strong one.
seed: 1
replicates: 100
generations: 500
record_every: 10

founders:
  state: "0"

learners:
  bayes:
    plugin: finite-ug
    params: {algorithm: bayes, noise: 0.1, family: {symmetric: {grammars: 2, similarity: 0}}}

population:
  size: 500
  interactions: 10

# In position p, the prior of the second language is (p + 1) × 0.05.
evolve:
  bias:
    key: learners.bayes.params.prior
    values: [
      [0.95, 0.05], [0.9, 0.1], [0.85, 0.15], [0.8, 0.2], [0.75, 0.25], [0.7, 0.3], [0.65, 0.35], [0.6, 0.4], [0.55, 0.45],
      [0.5, 0.5],
      [0.45, 0.55], [0.4, 0.6], [0.35, 0.65], [0.3, 0.7], [0.25, 0.75], [0.2, 0.8], [0.15, 0.85], [0.1, 0.9], [0.05, 0.95]]
    start: [0.5, 0.5]
    mutation: 0.01

measures: [dominant_share, coherence]

sweep:
  together:
    - {learners.bayes.params.choice: sample, transmission.sentences: 0}  # the control
    - {learners.bayes.params.choice: sample, transmission.sentences: 2}
    - {learners.bayes.params.choice: maximum, transmission.sentences: 2}
