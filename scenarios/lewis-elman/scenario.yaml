name: lewis-elman
description: Does a word-predicting network expect the auxiliary in the right place in questions of a kind that it never heard?
seed: 1
replicates: 10
generations: 0

founders:
  grammar: copula.cfg
  start: Cue
  sentences: 10000

learners:
  srn:
    plugin: srn
    params: {hidden: 64, epochs: 10}
  # Trained in the old way: no error goes back in time.
  elman:
    plugin: srn
    params: {hidden: 64, epochs: 10, optimiser: sgd, depth: 1}

measures: [loss]

probes:
  # The probability of the auxiliary after "is the bird that", after "is the bird that is singing",
  # where it is wrong, and after "the bird that is singing", where it is right.
  after_that: {predict: {grammar: copula.cfg, start: That, items: 100, words: [is]}}
  clause_end: {predict: {grammar: copula.cfg, start: ClauseEnd, items: 200, words: [is]}}
  declarative: {predict: {grammar: copula.cfg, start: DeclarativeClauseEnd, items: 200, words: [is]}}
  # What should come after "is the bird that is singing", and what should not.
  predicate:
    predict:
      grammar: copula.cfg
      start: ClauseEnd
      items: 200
      words: [lonely, happy, hungry, small, young, quiet, singing, sleeping, walking, playing, smiling, jumping, chasing, watching, feeding]
  stop: {predict: {grammar: copula.cfg, start: ClauseEnd, items: 200, words: ["?", "."]}}
  pairs: {prefer: {grammar: pairs.cfg, start: Pair}}
  balanced: {prefer: {grammar: pairs.cfg, start: Balanced}}
  verdicts: {accept: {grammar: copula.cfg, start: Good, bad: Bad, items: 500}}

sweep:
  # NoCue never has the bigram "that is". Objects and Prepositions have richer questions, though none
  # of the kind tested. Unrestricted is the control, with nothing withheld.
  founders.start: [Cue, NoCue, Objects, Prepositions, Unrestricted]
