name: profile-composition
description: Does a bottleneck make a language compose?
seed: 1
replicates: 10
generations: 30
record_every: 5

meanings: {sizes: [4, 4]}

founders:
  random: {alphabet: [a, b, c, d, e, f, g, h], length: [2, 6]}
  sentences: 200

learners:
  kirby: {plugin: kirby}
  srn-32: {plugin: srn, params: {hidden: 32}}
  rote: {plugin: rote}

population:
  size: 2
  interactions: 50
  selection: none

measures: [topographic_similarity, coherence]
rank_by: topographic_similarity

# With 200 pairs there is no bottleneck: that is the control.
sweep:
  transmission.sentences: [30, 200]
