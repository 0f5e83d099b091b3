# The work of baselines/inducer.cpp for Zuidema's Figure 2.
replicates: 20
generations: 100
founders:
  random: {alphabet: [a, b, c, d], length: [6, 12]}
learners:
  inducer:
    plugin: inducer
    params: {min_language: 100, invent_length: [6, 12], max_length: 12, max_steps: 6}
population: {size: 20}
measures: [learnability, coherence, rules, language_size]
