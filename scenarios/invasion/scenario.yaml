name: invasion
description: Can two trigram learners take over a population of inducers, and how much does that depend on how lenient a hearer they are?
seed: 1
replicates: 60
generations: 40

founders:
  grammar: english.cfg

learners:
  inducer:
    plugin: inducer
  trigram:
    plugin: ngram
    params: {order: 3}

population:
  size: 10
  interactions: 20
  mix: {inducer: 0.8, trigram: 0.2}

transmission:
  sentences: 40

measures: [shares, coherence, overacceptance]
measure_samples: 10

sweep:
  # The lower the ratio, the more a trigram accepts, and the more it says.
  learners.trigram.params.accept_ratio: [0.01, 0.05, 0.2, 0.5]
