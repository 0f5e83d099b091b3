name: profile-retention
description: Does a chain of learners keep a language, and with how much noise?
seed: 1
replicates: 10
generations: 10
record_every: 5

founders:
  grammar: language.cfg

learners:
  inducer: {plugin: inducer}
  ngram: {plugin: ngram}
  srn-32: {plugin: srn, params: {hidden: 32}}
  rote: {plugin: rote}

transmission:
  sentences: 200

measures: [retention, source_recall, source_precision, overacceptance]
rank_by: retention
measure_samples: 50

sweep:
  transmission.noise: [0, 0.05, 0.1, 0.2]
