name: zuidema-example
description: From three sentences, the inducer finds a recursive grammar. See each step with patois inspect --steps.
generations: 0

founders:
  corpus: sentences.txt
  tokens: letters

learners:
  inducer:
    plugin: inducer
    params: {max_length: 16, max_steps: 8} # room for two sentences that it never heard

measures: [rules, grammar_size, language_size]
