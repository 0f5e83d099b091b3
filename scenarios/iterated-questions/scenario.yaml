name: iterated-questions
description: What becomes of question formation when networks teach networks?
seed: 1
replicates: 5
generations: 6

# Founders hear every kind of question. Each later network hears its parent's forms for fresh
# meanings from the same grammar.
founders:
  grammar: questions.cfg
  start: Unrestricted

learners:
  srn:
    plugin: srn

transmission:
  sentences: 30000

measures: [learnability, overacceptance, source_precision, diversity, loss]
measure_samples: 1000

probes:
  repeat:
    produce: {grammar: questions.cfg, start: Repeat, categories: classes.cfg}
  simple:
    produce: {grammar: questions.cfg, start: Simple, categories: classes.cfg}
  relative:
    produce: {grammar: questions.cfg, start: Withheld, categories: classes.cfg, rival: FirstAuxiliary}

sweep:
  # At 1, a parent always says its likeliest form.
  learners.srn.params.accept_ratio: [0.05, 1]
