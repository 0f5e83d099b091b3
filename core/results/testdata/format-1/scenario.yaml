description: A folder of format 1, which every later release must read.
replicates: 2
generations: 2
founders:
  random:
    alphabet: [a, é]
    length: [1, 3]
learners:
  rote:
    plugin: rote
    params: {}
  srn:
    plugin: srn
    params:
      hidden: 4
      epochs: 2
      accept_ratio: 0.05
      batch: 32
      clip: 1
      optimiser: adam
population:
  size: 2
  interactions: 100
  selection: proportional
  background_fitness: 0
measures: [coherence, learnability, loss]
sweep:
  transmission.sentences: [3, 6]
name: fixture
seed: 1
record_every: 1
transmission:
  sentences: 100
  teachers: 1
  noise: 0
measure_samples: 100
measure_agents: 20
