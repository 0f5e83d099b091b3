name: zuidema-chain
description: A language handed from parent to child grows easier to learn, slowly under the paper's definition of a rule, and quickly with suffix rules and short strings.
seed: 1
replicates: 200
generations: 100

founders:
  random: {alphabet: [a, b, c, d], length: [3, 6]}
  sentences: 20

learners:
  inducer:
    plugin: inducer
    params: {min_language: 20, invent_length: [3, 6], max_length: 6, max_steps: 6}

transmission:
  sentences: 30

measures: [learnability, rules, language_size]

# Random strings are as long for the founders as for those who invent. The paper leaves that length open.
sweep:
  learners.inducer.params.suffixes: [false, true]
  together:
    - {founders.random.length: [3, 6], learners.inducer.params.invent_length: [3, 6]}
    - {founders.random.length: [3, 4], learners.inducer.params.invent_length: [3, 4]}

published:
  - {file: zuidema-figure-1.csv, label: Zuidema (2002)}
