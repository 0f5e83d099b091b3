name: architectures
description: Do gates change what a recurrent network makes of unheard questions, and of aⁿbⁿ beyond the lengths that it heard?
seed: 1
replicates: 5
generations: 0

founders:
  grammar: questions.cfg

# As in McCoy, Frank and Linzen (2020), emitted words are fed back, and training stops on held-out loss.
learners:
  srn: {plugin: srn, params: {feedback: true, held_out: 0.05}}
  gru: {plugin: gru, params: {feedback: true, held_out: 0.05}}
  lstm: {plugin: lstm, params: {feedback: true, held_out: 0.05}}

measures: [loss]

sweep:
  together:
    - founders.grammar: questions.cfg
      founders.sentences: 30000
      probes:
        trained:
          produce: {grammar: questions.cfg, start: Train, items: 2000, categories: classes.cfg}
        withheld:
          produce: {grammar: questions.cfg, start: Withheld, items: 2000, categories: classes.cfg, rival: FirstAuxiliary}
    # The founders hear n from 1 to 6. The pairs have n from 7 to 12, and the prefixes from 2 to 12.
    - founders.grammar: counting.cfg
      founders.sentences: 1000
      probes:
        longer: {prefer: {corpus: pairs.tsv}}
        complete: {predict: {corpus: complete.tsv, end: true}}
        one_short: {predict: {corpus: one_short.tsv, end: true}}
