name: profile-structure
description: Does a learner prefer the right question, of a kind that it never heard?
seed: 1
replicates: 30
generations: 0

founders:
  grammar: language.cfg
  sentences: 1000

learners:
  inducer: {plugin: inducer}
  ngram: {plugin: ngram}
  srn-32: {plugin: srn, params: {hidden: 32}}
  rote: {plugin: rote}

measures: []
rank_by: questions.preferred

probes:
  questions: {prefer: {grammar: pairs.cfg, start: Question}}
  # The control: a learner that gets the questions right by neighbouring words gets these wrong.
  statements: {prefer: {grammar: pairs.cfg, start: Statement}}
