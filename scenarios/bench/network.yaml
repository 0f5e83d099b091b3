# The work of baselines/srn.py and words.py. The benchmark writes the corpus, and sets the network.
generations: 0
founders: {corpus: corpus.txt}
learners:
  network: {plugin: srn}
measures: [loss]
