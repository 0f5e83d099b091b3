# The work of baselines/nowak.py.
generations: 500
founders: {state: "0"}
learners:
  memoryless:
    plugin: finite-ug
    params: {algorithm: memoryless, family: {symmetric: {grammars: 10, similarity: 0.5}}}
population: {size: 10000, interactions: 10}
transmission: {sentences: 50}
measures: [dominant_share]
