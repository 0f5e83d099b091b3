name: bayesian-chain
description: A chain of Bayesian samplers ends at their prior, however much each hears, and a chain of maximisers exaggerates it.
seed: 1
replicates: 1000
generations: 100
record_every: 5

# Every chain starts on the grammar that the prior likes least.
founders:
  state: "3"

learners:
  sampler:
    plugin: finite-ug
    params:
      algorithm: bayes
      choice: sample
      prior: [0.4, 0.3, 0.2, 0.1]
      noise: 0.2
      family: {symmetric: {grammars: 4, similarity: 0.5}}
  maximiser:
    plugin: finite-ug
    params:
      algorithm: bayes
      choice: maximum
      prior: [0.4, 0.3, 0.2, 0.1]
      noise: 0.2
      family: {symmetric: {grammars: 4, similarity: 0.5}}

measures: [grammars]
theory: true

sweep:
  transmission.sentences: [1, 3, 6]
