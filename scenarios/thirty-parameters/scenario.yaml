name: thirty-parameters
description: Among 2^30 grammars, changing one parameter at a time passes a language on; guessing whole grammars, or rewarding every parameter alike, does not.
seed: 1
replicates: 3
generations: 10

founders:
  state: "0"

learners:
  trigger:
    plugin: finite-ug
    params: {algorithm: trigger, family: {parametric: {parameters: 30, shown: 3}}}
  variational:
    plugin: finite-ug
    params: {algorithm: variational, family: {parametric: {parameters: 30, shown: 3}}}
  memoryless:
    plugin: finite-ug
    params: {algorithm: memoryless, family: {parametric: {parameters: 30, shown: 3}}}

population:
  size: 50
  interactions: 20

measures: [coherence, learnability, dominant_share]

sweep:
  transmission.sentences: [250, 1000, 2000, 4000]
