name: gru-questions
description: The question-formation task of frank-questions, put to a GRU in PyTorch.
seed: 1
replicates: 2
generations: 0

founders:
  grammar: ../../../scenarios/frank-questions/questions.cfg
  start: Train
  sentences: 20000

learners:
  gru:
    plugin: ./gru.py
    params: {hidden: 64, epochs: 5, rate: 0.005}

measures: []

probes:
  trained:
    produce: {grammar: ../../../scenarios/frank-questions/questions.cfg, start: Train, items: 500}
  withheld:
    produce: {grammar: ../../../scenarios/frank-questions/questions.cfg, start: Withheld, items: 500, rival: FirstAuxiliary}
