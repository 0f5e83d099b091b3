name: nowak-sample-size
description: The sentences that a child needs grow in line with the number of grammars for a memoryless learner, and with its logarithm for a batch learner.
seed: 1
replicates: 10

# Every founder has grammar 0, so dominant_share among their children is the accuracy of learning.
# A common language lasts once that reaches about 0.83.
generations: 1
founders:
  state: "0"

learners:
  memoryless:
    plugin: finite-ug
    params: {algorithm: memoryless, family: {symmetric: {similarity: 0.5}}}
  batch:
    plugin: finite-ug
    params: {algorithm: batch, family: {random: {similarity: 0.5}}}

population:
  size: 500
  interactions: 0
  selection: none

measures: [dominant_share]

# In theory memoryless needs 30, 347 and 3,520 sentences, and batch 5, 8 and 12.
sweep:
  together:
    - {learners.memoryless.params.family.symmetric.grammars: 10, learners.batch.params.family.random.grammars: 10}
    - {learners.memoryless.params.family.symmetric.grammars: 100, learners.batch.params.family.random.grammars: 100}
    - {learners.memoryless.params.family.symmetric.grammars: 1000, learners.batch.params.family.random.grammars: 1000}
  transmission.sentences: [3, 5, 8, 12, 30, 100, 347, 1000, 3520]
