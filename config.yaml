# Every setting of the workflow. Edit this file, or pass a smaller one with --configfile.
# Only the jobs that a change affects run again. docs/configuration.md has examples.

# The corpora of each study that `make` runs. docs/data.md lists the built-in ones.
studies:
  smoothing: [reuters]
  sensitivity: []

# The corpora that `make full` adds.
full:
  smoothing: [arxiv, snippets, tagmynews]
  sensitivity: [arxiv]

# Your own corpora, each under a name that you can then list in `studies`:
#   corpora:
#     tickets:
#       file: tickets.csv  # columns text, label and, if you have a split, part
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
  focus: # the one setting behind Tables 2 and 3 and the sensitivity table
    theta: 0.65
    l: 0.22
  svm: # the same for all variants
    solver: liblinear # liblinear (LinearSVC) or libsvm (SVC with a linear kernel; far slower)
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
