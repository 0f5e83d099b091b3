name: zuidema-population
description: A language adapts to its learners, and the population comes to share it. The control has no selection.
seed: 1
replicates: 100
generations: 100

founders:
  random: {alphabet: [a, b, c, d], length: [6, 12]}
  sentences: 100

learners:
  inducer:
    plugin: inducer
    params: {min_language: 100, invent_length: [6, 12], max_length: 12, max_steps: 6}

population:
  size: 20
  interactions: 100

transmission:
  sentences: 100

measures: [learnability, coherence, rules, language_size]

sweep:
  population.selection: [proportional, none]

published:
  - {file: zuidema-figure-2.csv, label: Zuidema (2002), where: {population.selection: proportional}}
