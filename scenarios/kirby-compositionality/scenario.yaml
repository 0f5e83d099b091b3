name: kirby-compositionality
description: Unrelated words for 25 meanings come to compose when a child hears only some. The control, with 500 pairs, has no bottleneck.
seed: 1
replicates: 30
generations: 200
record_every: 5

meanings: {sizes: [5, 5]}

founders:
  random:
    alphabet: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z]
    length: [1, 10]
  sentences: 500

learners:
  kirby:
    plugin: kirby

measures: [learnability, topographic_similarity, expressible, rules]

sweep:
  transmission.sentences: [50, 500]
