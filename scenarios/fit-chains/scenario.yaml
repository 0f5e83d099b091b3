# For `patois fit`. No person made these chains: an ngram of order 3 did, with a lapse rate of 0.1.
name: fit-chains
description: Which learner made these simulated chains? Ask with patois fit.
seed: 1

observed:
  corpus: simulated.csv
  tokens: letters

learners:
  ngram: {plugin: ngram}

sweep:
  learners.ngram.params.order: [1, 2, 3, 4, 5]
