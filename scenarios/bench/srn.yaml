# The work of baselines/srn.py. The benchmark writes the corpus with baselines/questions.py.
generations: 0
founders: {corpus: train.tsv}
learners:
  srn: {plugin: srn}
measures: [loss]
