name: profile-learning-curve
description: How many sentences does a learner need to generalise?
seed: 1
replicates: 10
generations: 0

founders:
  grammar: language.cfg

learners:
  inducer: {plugin: inducer}
  ngram: {plugin: ngram}
  srn-32: {plugin: srn, params: {hidden: 32}}
  rote: {plugin: rote}

measures: [generalisation]
measure_samples: 20

sweep:
  founders.sentences: [2, 5, 10, 20, 40, 80, 160, 320, 640]
