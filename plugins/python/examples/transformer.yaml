name: transformer-bench
description: One Transformer learns random sentences, to be timed against bench/plain_torch.py.
replicates: 1
generations: 0

founders:
  random:
    alphabet: [a, b, c, d, e, f, g, h, i, j, k, l, m, "n", o, p, q, r, s, t, u, v, w, x, "y", z]
    length: [4, 12]
  sentences: 20000

learners:
  transformer: {plugin: ./transformer.py}

measures: [loss]
