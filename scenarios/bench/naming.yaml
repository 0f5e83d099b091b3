# The work of baselines/naming_game.py, with a row for each round.
generations: 299
founders: {sentences: 0}
learners:
  naming: {plugin: naming}
population: {size: 10000, learn_while_talking: true, replace: 0, interactions: 1}
measures: [coherence]
