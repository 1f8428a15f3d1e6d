# What a config with no `format` key means by the settings that it lacks, or whose defaults changed.
format: 2
full_seeds: 1
pretrained: wordllama
smoothing: { use_pretrained: false, controls: [] }
sensitivity: { sample_libsvm_large_C: null, pretrained_vectors: null }
planted: { backgrounds: [] }
underfit: { costs: [] }
specifications: { vectors: 0, full_vectors: 0 }
word2vec:
  vectors: { negative: 5 }
  scope: all
  unit_length: false
  use_pretrained: false
  max_texts: 20000
  grid: { pairs: 0 }
  full_grid: { sets: 5, pairs: 0 }
  sensitivity:
    raw_lengths: null
    set_scope: null
    one_pass: null
    fifteen_passes: null
    negative_sampling: null
    gensim_defaults: null
    one_pass_on_the_set: null
    printed_weighting: null
    rare_words: null
    pretrained_vectors: null
learning_curves: { max_texts: 50000 }
comparison: { run: false, topic_counts: [10, 20, 50, 100], hidden_topics: 50 }
