name: python-bench
description: A trivial Python learner, to be timed against the loop in plain.py.
replicates: 1
generations: 100
founders:
  random: {alphabet: [a, b], length: [6, 6]}
learners:
  trivial: {plugin: ./trivial.py}
population: {size: 100, interactions: 100}
transmission: {sentences: 100}
measures: [coherence]
