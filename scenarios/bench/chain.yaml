# The work of baselines/inducer.cpp with its defaults.
replicates: 1000
generations: 100
founders:
  random: {alphabet: [a, b, c, d], length: [3, 6]}
  sentences: 20
learners:
  inducer:
    plugin: inducer
    params: {min_language: 20, invent_length: [3, 6], max_length: 6, max_steps: 6}
transmission: {sentences: 30}
measures: [learnability, rules, language_size]
