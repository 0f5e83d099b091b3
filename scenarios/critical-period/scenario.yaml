name: critical-period
description: Children inherit how long they listen, and pay for it. Does that settle above the coherence threshold? In the control, being understood earns nothing.
seed: 1
replicates: 20
generations: 500
record_every: 10

founders:
  state: "0"

learners:
  memoryless:
    plugin: finite-ug
    params: {algorithm: memoryless, family: {symmetric: {grammars: 10, similarity: 0.5}}}

population:
  size: 500
  interactions: 10

# The theory says that a common language lasts from 30 sentences, and arises from 44.
evolve:
  childhood:
    key: transmission.sentences
    values: {from: 0, to: 100, step: 5}
    start: 50
    mutation: 0.1
    costs: {from: 0, to: 0.2, count: 21}

measures: [dominant_share, coherence]

sweep:
  together:
    - {population.selection: proportional, evolve.childhood.costs.to: 0.1}
    - {population.selection: proportional, evolve.childhood.costs.to: 0.2}
    - {population.selection: proportional, evolve.childhood.costs.to: 0.4}
    - {population.selection: proportional, evolve.childhood.costs.to: 0.6}
    - {population.selection: proportional, evolve.childhood.costs.to: 0.8}
    - {population.selection: none, evolve.childhood.costs.to: 0.2}  # the control
