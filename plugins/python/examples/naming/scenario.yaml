name: python-naming-game
description: The minimal naming game, played by a Python learner. Each generation is one round.
replicates: 20
generations: 49

founders: {sentences: 0}

learners:
  naming: {plugin: ./naming.py}

population:
  size: 200
  replace: 0
  interactions: 1
  learn_while_talking: true

measures: [coherence]
