name: language-contact
description: Two groups with one language drift apart, and then meet. In the control they never do.
seed: 1
replicates: 100
generations: 300
record_every: 5

founders:
  state: "0"

learners:
  memoryless:
    plugin: finite-ug
    params: {algorithm: memoryless, family: {symmetric: {grammars: 10, similarity: 0.5}}}

population:
  groups:
    north: {size: 20}
    south: {size: 20}
  contact: 0
  interactions: 10
  selection: none

transmission:
  sentences: 80

schedule:
  200: {population.contact: 0.1}

measures: [intelligibility, coherence]

sweep:
  schedule.200.population.contact: [0, 0.01, 0.1]
