name: profile-adaptation
description: Does a random language grow easier for the learners that pass it on, as Zuidema found?
seed: 1
replicates: 20
generations: 50

founders:
  random: {alphabet: [a, b, c, d], length: [3, 6]}
  sentences: 20

learners:
  inducer: {plugin: inducer}
  ngram: {plugin: ngram}
  srn-32: {plugin: srn, params: {hidden: 32}}
  rote: {plugin: rote}
  # As in zuidema-chain, it invents sentences when its language has too few.
  inventing-inducer:
    plugin: inducer
    params: {min_language: 20, invent_length: [3, 6], max_length: 6, max_steps: 6}

transmission:
  sentences: 30

measures: [generalisation, learnability, diversity]
