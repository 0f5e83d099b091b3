name: naming-game
description: Agents who start with no words come to share one by talking, and a larger group takes longer.
seed: 1
replicates: 40
generations: 149 # each is one round, in which every agent speaks once

founders:
  sentences: 0

learners:
  naming:
    plugin: naming

population:
  learn_while_talking: true
  replace: 0
  interactions: 1

measures: [coherence, dominant_share, words]

sweep:
  population.size: [50, 200, 800]
