name: evolving-inducer
description: Does selection turn memorisers into learners that compress? The controls have no selection, or a language that cannot adapt.
seed: 1
replicates: 100
generations: 200
record_every: 10

founders:
  random: {alphabet: [a, b, c, d], length: [6, 12]}

learners:
  inducer:
    plugin: inducer
    params: {min_language: 100, invent_length: [6, 12], max_length: 12, max_steps: 6}

population:
  size: 20
  interactions: 100

transmission:
  sentences: 100

# With 1 the inducer only memorises. Zuidema's has 7.
evolve:
  nonterminals:
    key: learners.inducer.params.nonterminals
    values: {from: 1, to: 7, step: 1}
    start: 1
    mutation: 0.1

measures: [learnability, coherence, rules]

sweep:
  together:
    - {population.selection: proportional, transmission.from: parent}
    - {population.selection: proportional, transmission.from: source}  # every child hears fresh random strings
    - {population.selection: none, transmission.from: parent}          # neutral drift
