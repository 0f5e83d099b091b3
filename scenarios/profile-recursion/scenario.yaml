name: profile-recursion
description: Does a learner extend aⁿbⁿ and nested brackets to longer strings than it heard?
seed: 1
replicates: 10
generations: 0

founders:
  grammar: languages.cfg
  sentences: 1000

learners:
  inducer: {plugin: inducer}
  ngram: {plugin: ngram}
  srn-32: {plugin: srn, params: {hidden: 32}}
  rote: {plugin: rote}

measures: []
rank_by: longer.preferred

# Both strings of a pair are as long, and longer than any that was heard. The bad one has one a too many
# or too few, or closes an outer bracket with the wrong kind. Each fault occurs as often as its opposite,
# so a learner that sees only neighbouring tokens prefers the good string in half of the pairs.
probes:
  longer: {prefer: {corpus: counting.tsv}}

sweep:
  together:
    - {founders.start: Counting, probes.longer.prefer.corpus: counting.tsv}
    - {founders.start: Brackets, probes.longer.prefer.corpus: brackets.tsv}
