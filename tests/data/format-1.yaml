# Every setting of the workflow. Edit this file, or pass a smaller one with --configfile.
# Only the jobs that a change affects run again. docs/configuration.md has examples.

# The corpora of each study that a plain run (`make`) covers. docs/data.md lists the built-in ones.
studies:
  smoothing: [reuters]
  sensitivity: []
  word2vec: [newsgroups_plain]
  learning_curves: [reuters]

# The corpora that the target `full` adds. The report's verdicts rest on the first of each list.
full:
  smoothing: [arxiv, snippets, tagmynews]
  sensitivity: [arxiv]
  word2vec: [newsgroups]
  learning_curves: [arxiv, snippets, tagmynews]

# Your own corpora, each under a name that you can then list in `studies`:
#   corpora:
#     tickets:
#       file: tickets.csv  # any table that the commands read
#       text: summary      # optional, as are label, part, no_header, sheet and encoding
#       tagger: null       # a spaCy pipeline to keep only nouns; null keeps all words
corpora: {}

mirror: null # a folder whose files stand in for downloads; WORDSMOOTH_MIRROR overrides it
seed: 0 # behind every random choice
background_share: 0.5 # of a corpus that has no split of its own; the rest is for evaluation
folds: 5 # of the cross-validation over the evaluation part
tagger: en_core_web_sm # for the built-in corpora: this download, an installed pipeline or a folder
shard_size: 20000 # texts per tagging job

# Study 1: word smoothing (Fukumoto and Suzuki).
smoothing:
  word2vec: # skip-gram, one model per category
    size: 100 # numbers in a vector
    window: 5 # context words on each side
    min_count: 2 # rarer words get no vector, and so are never replaced
    epochs: 30 # passes; after only a few, all words of a small category look alike
    negative: 0 # noise words per context word; 0 selects hierarchical softmax, as in the paper
    sample: 0.0 # words more frequent than this share are thinned out; 0 keeps all
  parent_separator: null # with ".", math.GT and math.LO share the model of their parent, math
  theta: [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9] # the cosine that a pair must exceed
  k: 1 # each word of a pair must be among the other's k nearest
  pooled_k: 3 # the same, for the pooled variant
  sigma: 0.3 # how fast affinity falls with cosine distance
  l: [0.1, 0.22, 0.5] # clusters, as a share of a category's paired words
  focus: # the one setting behind Tables 2 and 3, the sensitivity table and the learning curves
    theta: 0.65
    l: 0.22
  svm: # the same for all variants
    # liblinear is LinearSVC, and libsvm is SVC with a linear kernel, which is far slower. auto is
    # LinearSVC up to 50,000 training texts, and past that a faster solver of the same problem.
    solver: auto
    C: 0.1 # higher fits the training texts more closely
    max_training_texts: null # train on a seeded sample of this size; null uses all

# Named overrides of `smoothing`, each a row of the sensitivity table. null removes one.
sensitivity:
  five_neighbours: { k: 5 }
  single_pass: { word2vec: { epochs: 1 } } # as the word2vec tool of 2013
  wide_sigma: { sigma: 1.0 }
  large_C: { svm: { C: 1.0 } } # the default of LibSVM
  sample: { svm: { max_training_texts: 4000 } } # the row to compare the next one with
  sample_libsvm: { svm: { solver: libsvm, max_training_texts: 4000 } }
  parent_field: { parent_separator: "." }

# The first paper's noun overlap, measured on Reuters.
overlap:
  sample_size: 1000 # texts in each of the two samples
  repeats: 3 # pairs of samples; no text is used twice

# Study 2: word2vec with tf-idf (Lilleberg, Zhu and Zhang).
word2vec:
  vectors: # skip-gram, one model for the whole training part; the keys are explained above
    size: 100
    window: 5
    min_count: 5
    epochs: 5
    negative: 5
    sample: 0.001
  weighting: tfidf # tfidf (scikit-learn's, which the paper ran) or printed (the paper's formula)
  C: 1.0 # of every technique's LinearSVC
  vector_weights: [0, 0.25, 0.5, 1] # combined_scaled picks one of these on the training part
  pair: [talk.politics.guns, talk.politics.mideast] # Table 1; a corpus without them uses all
  topic_separator: "." # a category's topic is its name up to this
  grid: # for the corpora under `studies`
    sizes: [2, 5, 10, 20] # numbers of categories in Figure 1
    sets: 3 # seeded category sets behind each point of both figures
  full_grid: # for the other corpora
    sizes: [2, 4, 6, 8, 12, 16, 20]
    sets: 5

# Study 3: when does smoothing pay? It uses smoothing.focus and smoothing.svm.
learning_curves:
  sizes: [100, 250, 500, 1000, 2000, 5000, 10000] # labelled texts; the most there are is added

# `make benchmark`: the classifier beside its peers.
benchmark:
  # A folder of sets, each with train.csv, test.csv and perhaps unlabelled.csv.
  folder: null # WORDSMOOTH_SETS overrides it
  corpora: [reuters, arxiv, snippets, tagmynews] # without a folder: background against evaluation
  models: # docs/benchmarks.md describes them
    - tfidf_svm
    - word_char_svm
    - word_char_calibrated
    - fasttext
    - minilm_lr
    - wordsmooth
    - wordsmooth_encoder
  encoder: Xenova/all-MiniLM-L6-v2 # of minilm_lr and wordsmooth_encoder
  autotune_seconds: 30 # fastText's search, on each set

# `make scaling`: time and memory against size. Each size is a share of the corpus; past 1, rows repeat.
scaling:
  - { task: train, corpus: arxiv, shares: [0.1, 0.3, 1] }
  - { task: tfidf_svm, corpus: arxiv, shares: [0.1, 0.3, 1] } # the peer of train
  - { task: predict, corpus: arxiv, shares: [1, 3, 9] } # by the model of the whole corpus
  - { task: study, corpus: arxiv, shares: [0.1, 0.3, 1] } # word smoothing, as this file sets it
