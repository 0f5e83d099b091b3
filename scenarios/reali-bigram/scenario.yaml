name: reali-bigram
description: Do bigrams prefer the right question because they know its structure, or because of the pair "that is"?
seed: 1
replicates: 20
generations: 0

founders:
  grammar: copula.cfg
  start: Cue
  sentences: 10000

learners:
  bigram:
    plugin: ngram
    params: {order: 2, lambda: 0.5}
  trigram:
    plugin: ngram
    params: {order: 3, lambda: 0.5}

measures: []

probes:
  # "is the bird that is singing lonely" against "is the bird that singing is lonely".
  pairs: {prefer: {grammar: pairs.cfg, start: Pair}}
  balanced: {prefer: {grammar: pairs.cfg, start: Balanced}}
  verdicts: {accept: {grammar: copula.cfg, start: Good, bad: Bad, items: 500}}
  # The probability of the auxiliary after "is the bird that", after "is the bird that is singing",
  # where it is wrong, and after "the bird that is singing", where it is right.
  after_that: {predict: {grammar: copula.cfg, start: That, items: 100, words: [is]}}
  clause_end: {predict: {grammar: copula.cfg, start: ClauseEnd, items: 200, words: [is]}}
  declarative: {predict: {grammar: copula.cfg, start: DeclarativeClauseEnd, items: 200, words: [is]}}

sweep:
  # NoCue never has the bigram "that is". Demonstrative has it only outside relative clauses.
  founders.start: [Cue, NoCue, Demonstrative]
