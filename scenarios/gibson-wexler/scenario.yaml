name: gibson-wexler
description: Triggering learners can be trapped on a verb-second grammar, and so whole populations drift to verb-second order.
seed: 1
replicates: 4
generations: 30

founders:
  state: L1

learners:
  trigger:
    plugin: finite-ug
    params: {algorithm: trigger, family: {gibson-wexler: {}}}

population:
  size: 1000
  interactions: 0
  selection: none

transmission:
  sentences: 128
  teachers: all

measures: [grammars]

# The even-numbered languages are verb-second, and a population that starts on one keeps it.
sweep:
  founders.state: [L1, L3, L5, L7]
