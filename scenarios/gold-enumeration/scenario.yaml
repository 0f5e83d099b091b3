name: gold-enumeration
description: A learner that takes the first language to fit never identifies one whose superset comes first.
seed: 1
replicates: 200
generations: 0

# one is a subset of three, and three of endless.
founders:
  grammar: three.cfg

learners:
  subsets-first:
    plugin: finite-ug
    params: {algorithm: enumerate, family: {grammars: [one.cfg, three.cfg, endless.cfg]}}
  superset-first:
    plugin: finite-ug
    params: {algorithm: enumerate, family: {grammars: [one.cfg, endless.cfg, three.cfg]}}

measures: [grammars, source_recall, source_precision]

sweep:
  founders.sentences: [1, 2, 4, 10, 100, 1000]
