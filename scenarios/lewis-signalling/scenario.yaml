name: lewis-signalling
description: Two agents who repeat what worked give each meaning its own signal, though with three or more they may not.
seed: 1
replicates: 100
generations: 49 # of 200 rounds each

meanings: {sizes: [2]}

founders:
  sentences: 0

learners:
  roth-erev:
    plugin: naming
    params: {rule: roth-erev}

# Each agent keeps its weights as a speaker apart from those as a hearer, so a pair plays two independent games.
population:
  size: 2
  learn_while_talking: true
  replace: 0
  interactions: 200

measures: [coherence, information, pooling]

sweep:
  meanings.sizes: [[2], [3], [4], [8]]
