name: profile-coherence
description: How many sentences does a population of learners need to agree?
seed: 1
replicates: 6
generations: 4
record_every: 2

founders:
  grammar: language.cfg

learners:
  inducer: {plugin: inducer}
  ngram: {plugin: ngram}
  srn-32: {plugin: srn, params: {hidden: 32}}
  rote: {plugin: rote}

population:
  size: 6
  interactions: 50

measures: [coherence, overacceptance, source_recall]
measure_samples: 20
rank_by: coherence

sweep:
  transmission.sentences: [10, 20, 40, 80, 160, 320, 640]
