name: nowak-threshold
description: A population keeps a common language only if children hear enough sentences, and needs more to find one.
seed: 1
replicates: 3
generations: 100

founders:
  state: "0"

learners:
  memoryless:
    plugin: finite-ug
    params: {algorithm: memoryless, family: {symmetric: {grammars: 10, similarity: 0.5}}}

population:
  size: 10000
  interactions: 10

measures: [dominant_share, coherence]
theory: true

# In theory a common language lasts from 30 sentences, and arises unaided from 44.
sweep:
  founders.state: ["0", any] # everyone on grammar 0, or each on a uniformly drawn one
  transmission.sentences: [20, 28, 32, 36, 50, 80]
