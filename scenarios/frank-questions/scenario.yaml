name: frank-questions
description: Can a network that turns declaratives into questions do so for a kind of subject that it never saw in a question?
seed: 1
replicates: 5
generations: 0

founders:
  grammar: questions.cfg
  start: Train
  sentences: 100000

learners:
  srn:
    plugin: srn

measures: [loss]

probes:
  trained:
    produce: {grammar: questions.cfg, start: Train, items: 2000, categories: classes.cfg}
  withheld:
    produce: {grammar: questions.cfg, start: Withheld, items: 2000, categories: classes.cfg, rival: FirstAuxiliary}
  # The same questions, with classes that tell does and do from each other and from can and will.
  strict:
    produce: {grammar: questions.cfg, start: Withheld, items: 2000}

sweep:
  # Unrestricted is the control, with nothing withheld.
  founders.start: [Train, Unrestricted]
