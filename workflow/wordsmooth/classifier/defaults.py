"""Every tuned number of the classifier, with its reason. One setting serves all data."""

# The vocabulary.

NGRAM_LENGTHS = (3, 5)  # shorter ones say little, and longer ones repeat the words
IDF_POWER = 1.5  # short texts turn on their rare words
PAIR_WEIGHT = 0.7  # a pair repeats much of what its words say
SCORES_FOR_RARE_PAIRS = 8_000_000  # past this many in a table, pairs seen once are left out
MOST_SCORES = 150_000_000  # past this many, the rarest entries of any kind are
SCORES_PER_TEXT = 3000  # so that memory follows the rows, however many the classes
FEWEST_SCORES = 20_000_000  # a table this small needs no limit

# Repeated texts.

CERTAINLY_RECURRING = 50  # rows of one text that new data will surely hold too
FEWEST_RECURRING = 10  # this many recur too, if they are
TIMES_THE_USUAL = 4  # this many times the usual number of copies
LEAST_PURITY = 0.9  # near-copies whose labels agree less are a form, and not one text

# The views.

PRIOR_WEIGHT = 0.2  # five word views share the mix alike, unless validation says otherwise
STRONG_VOTE = 1.0  # of a view on the unlabelled texts, if it generalises past their words
WEAK_VOTE = 0.5  # of one that does so less
ENCODER_VOTE = 6.0  # as a teacher, twice the word views together
SVM_C = 0.3  # the cost of an error, for rows of unit length
SVM_PASSES = 3  # two lose accuracy, and more only cost time
SVM_IDF_POWER = -0.5  # undoes half of the idf, so that one view can lean on common words
SVM_PAIR_WEIGHT = 1.2  # and on word order
CONTRAST_PRIOR = 0.25  # a count, so that a feature seen once is not wholly of one class
LABEL_SVM_PASSES = 4  # more fit random folds better, and new topics worse
LABEL_SVM_PRIOR_WEIGHT = 0.6  # it stands in for two other views
LABEL_SVM_PRIOR = 0.5  # a count, added to a term in a label and to what chance expects
LABEL_SVM_LEAST_SCALE = 0.05  # so that no term is ruled out
BAYES_SMOOTHING = 0.3  # a count, added to each term
SPELLING_PRIOR = 0.5  # the same for each n-gram
VECTOR_SIZE = 200  # more dimensions cost time and add nothing
MOST_WORDS_WITH_VECTORS = 50_000  # rarer words have too few contexts
CONTEXT_WORDS = 40  # pairs grow with the square of a text, so a long one is dealt into groups
MOST_CONTEXT_PAIRS = 100_000_000  # bounds the memory of counting them
CONTEXT_POWER = 0.75  # word2vec's smoothing, against a bias for rare contexts
CONTEXT_SHIFT = 4  # as word2vec's noise words do, this discounts weak associations
DISCRIMINANT_SHRINKAGE = 0.3  # few rows give a poor covariance
PRETRAINED_RIDGE = 6  # for points of about unit length
PRETRAINED_ROWS = (2000, 6000)  # the more labelled rows, the less the vectors add:
PRETRAINED_PRIOR_WEIGHTS = (0.5, 0.3)  # their share of the mix at each of those
SHORT_PIECE = 3  # characters; a piece this short does not make a text known
MOST_CLASSES_FOR_PIECES = 1000  # their table has 24,000 rows, however small the file
ROWS_FOR_A_SPREAD = 5000  # enough to measure the spread of a view's scores

# The encoder.

LEAST_AGREEMENT = 0.99  # cosine of the 8-bit network to the full one; MiniLM's is 0.997
INNER_WEIGHTS = (0.0, 0.5, 1.0)  # of each inner layer. They help with wording, and hurt rare terms
ROWS_TO_WEIGH_LAYERS = 2000  # each weight is tried on these, in time by their cube
TAUGHT_WEIGHT = 0.5  # of an unlabelled row that an encoder voted on
DISTILLED_PRIOR_WEIGHT = 1.0  # as much as the encoder would have had
DISTILLED_VECTOR_PRIOR_WEIGHTS = (0.7, 0.4)  # as PRETRAINED_PRIOR_WEIGHTS, with more to teach
KERNEL_RIDGE = 0.5  # other values gain at most 0.2 points in validation
ENCODER_SHRINKAGE = 8.0  # of its discriminant, which has far more dimensions than rows
TEXTS_IN_A_GROUP = 8  # landmarks mix these; with fewer, they lie too near single texts
LANDMARKS_PER_TEXT = 3  # with one, 500 labels lose half a point to the texts themselves
TOO_NEAR_A_TEXT = 0.92  # cosine; a paraphrase is about as near
MOST_TEXTS_TO_GROUP = 8000  # so that each group has a few landmarks
LINEAR_WEIGHT = 0.5  # of the embedding itself, beside its likeness to the landmarks
MOST_LANDMARKS = 3000  # fitting takes time by their cube
MOST_ROWS_TO_ENCODE = 30_000  # more cost minutes, and gain tenths of a point
ACCEPTED_LOSS = 0.001  # of accuracy, by not encoding every text
FEWEST_ROWS_TO_GATE = 2000  # fewer cannot measure so small a loss
LEAST_SHARE_ENCODED = 0.2  # random folds understate what an encoder adds on new topics
FEWEST_ROWS_ENCODED = 500  # enough to calibrate the second opinion on

# The map of a pile.

MOST_TEXTS_TO_MAP = 20_000  # more change its themes little, and an encoder takes minutes
MOST_TEXTS_AS_NEIGHBOURS = 12_000  # the search takes time by these times the texts
MOST_TERMS_TO_MAP = 30_000  # rarer ones add nothing to 200 dimensions
NEIGHBOURS = 10  # twenty blur small themes,
TEXTS_PER_NEIGHBOUR = 12  # as even ten do in a tiny pile
CHARACTERS_TO_MAP = 2000  # of a text; the rest hardly moves its mean vector
# Of the pretrained vectors, the pile's own and an encoder's, with an encoder or not, in English or
# not.
MAP_WEIGHTS = {
    (False, True): (1, 0.6, 0),
    (False, False): (0.6, 1, 0),
    (True, True): (0.6, 0.3, 1),
    (True, False): (0, 0.3, 1),
}
TEXTS_TO_TELL_A_LANGUAGE = 2000  # ample for a mean
ENGLISH_PIECE = 3.6  # letters in a piece: German has 3.3, and English 3.4 to 4.5,
WORTH_OF_LITTLE_WORDS = 10  # where the shortest come with "the" and "and"

# The names of the classes.

ROWS_PER_NAME = 30  # past this many rows a class, the labels' own words add nothing
ROWS_TO_TRY_THE_NAMES = 1000  # ample to see whether texts lie near their own labels,
NEAR_THE_NAME = 0.5  # by so many standard deviations
FEWEST_ROWS_TO_VALIDATE = 30  # fewer cannot weigh the views, or say how good a model is
CENTRING = 0.7  # all of it would make the classes equally large
ADAPTING_ROUNDS = 6  # by then the centres have settled
ADAPTING_SHARPNESS, NAMED_SHARPNESS = 3.0, 2.0  # the last is softer, for labelled rows to correct
WEIGHT_OF_THE_NAMES = ((0, 5), (0.35, 0.2))  # against the centres, at so many rows a class
WEIGHT_OF_THE_NEIGHBOURS = 0.6  # they are right more often than a text's own score
WEIGHT_OF_A_LABELLED_ROW = 5.0  # against a guessed one
MOST_ROWS_TO_CORRECT = 2000  # the correction takes time by their cube
LABELS_TO_A_TEXT = 1.3  # usual in a survey; a further label needs a score as rare as that implies,
FURTHER_LABEL = 0.38  # and this much of the best one's chance, which smoothing has thinned
NAMES_VOTE = 6.0  # as for an encoder
MODESTY, MODEST_ODDS = 0.5, 4.0  # guesses are right about two times in three, not nine in ten

# Themes, and rows to label.

SIZE_TO_CLUSTER = 128  # more dimensions only cost time
SMOOTHING_ROUNDS, PULL_OF_THE_NEIGHBOURS = 2, 2.0  # more merges small themes
TEXTS_TO_START_FROM = 4000  # Ward's method takes memory by their square
TEXTS_FOR_A_SILHOUETTE = 1200  # a dozen for each of the most themes that it suggests
MOST_THEMES = 1000  # as many as a text with several labels can have,
MOST_THEMES_TO_SUGGEST = 100  # but nobody reads more than this,
FEWEST_TEXTS_IN_A_THEME = 8  # and a smaller one is a few copies
CLOSENESS_TO_FIT = 0.3  # of the median text's to its centre; those below are mostly misplaced
CONFIDENCE_TO_FIT = 0.35  # the same, for the texts of a large pile that were not on the map
FAMILIAR_SHARE = 0.9  # of held-out texts; a text that scores below them is unfamiliar
ROWS_TO_PICK, MOST_ROWS_TO_PICK = 100, 5000  # an hour's work, and a month's
MOST_PARTS_PER_PICK = 4  # labelled rows take up clusters, but finer ones are no longer typical
WORTH_OF_A_SURE_TEXT = 0.2  # a model that is sure of a whole cluster can still be wrong
CROWDING = 3  # a cluster's second label is worth an eighth of its first

# Validation.

FOLDS = 5  # three are faster, but then a precision of 95% reaches only 94.5%
FEW_TEXTS = 1000  # below this, a fifth of them makes a real difference to a model,
FOLDS_FOR_FEW = 10  # and more folds cost little
TIME_CUTS = (0.7, 0.8, 0.9)  # three steps forward, each with most of the rows to learn from
AMPLE_ROWS, AMPLE_SCORES = 10_000, 10_000_000  # held out; past both, more folds gain nothing
MOST_HELD_OUT_SCORES = 50_000_000  # 200 MB for each view
HELD_OUT_SCORES_PER_ROW = 1500  # so that a small file with many classes takes little memory
MIX_PARTS = 3  # each is judged by a mix fitted to the others
LEAST_SPREAD = 0.02  # texts that share nothing with the rest score alike, whatever the scale
HARM = 1.0  # of summed log-loss, to drop a view: more than a row or two could do
ROWS_TO_TRY_AGAIN = range(2000, 50_000)  # random folds then hold no new words, as piles do,
FEW_ROWS = 500  # so a view that seems useless is tried again with this many rows,
CLEAR_GAIN = 0.01  # and kept if it gains this much log-loss a row

# The mix.

TOTAL_WEIGHT = 1.5  # of the views, with no rows to go by. A few dozen outweigh it
LEAST_WEIGHT = 1 / 30  # of a view's expected one, so that no view turns against its own scores
LEAST_SLOPE = 0.01  # so that calibrating keeps the order of the classes
FEWEST_ROWS_TO_MIX = 10_000  # more change the weights little,
SCORES_TO_MIX = 500_000  # but with few classes they cost little
SCORES_TO_MIX_MULTILABEL = 1_500_000  # a label's own scale rests on its few rows
FEWEST_ROWS_TO_WEIGH, SCORES_TO_WEIGH = 1000, 1_500_000  # the views' weights need fewer than that
LABEL_SCALE_PULL = 10.0  # draws a label's scale to 1,
LABEL_BIAS_PULL = 0.1  # and its bias to its base rate
LEAST_LABEL_SCALE = 0.2  # so that a label of few rows still follows its scores
FIRST_CUTOFF = 0.4  # half of a usual F
CUTOFF_PULL = 10  # a label's F starts from that of all labels, as if it had so many more rows
CUTOFF_ROUNDS = 5  # by then it has settled
LOWEST_CUTOFF = 0.1  # a label that is never found must not be given to every text

# Wrong labels.

EVIDENCE_AGAINST_A_LABEL = 5  # a right label faces evidence this strong at most one time in five
FEWEST_AGREEING_ROWS = 3  # copies of a text outvote a label if this many agree,
CLEAR_MAJORITY = 0.75  # and they are this share of all
SURE_SUSPECT = 0.9  # the confidence from which one is named unasked

# Precision.

ONE_SIDED_95 = 1.645  # standard errors
NEARNESS_OF_A_NEW_WORD = 0.5  # a word that the class never had still says something
UNUSUAL_SHARE = 0.05  # of the right labels, whose nearness lowers their acceptance
LEAST_ACCEPTANCE = 0.5  # a text of an unknown class looks like one less likely than not
TOLERATED_ERRORS = 1.2  # times those asked for, by the confidence bound: 88% where 90% is asked
EVIDENCE_OF_CHANGE = 3.0  # standard errors by which fewer of a pile must pass some cutoff
FEWEST_TEXTS_TO_JUDGE = 10  # a smaller pile shows nothing
LEAST_SHARE_TO_COMPARE = 0.4  # stricter cutoffs pass too few held-out texts to compare
LEAST_SHARE_TO_SIZE = 0.6  # drift thins the surest texts most, so milder cutoffs size a change
FAMILIAR = (0.85, 0.95)  # between these shares of a pile, drift gives way to strangers,
ERRORS_PER_EXCESS = (2.0, 0.0)  # of which half pass even the strictest cutoff, and so hide
STRANGER_SUCCESS = 0.5  # much of a changed pile is only drift, so it passes half as often
UNNOTICED_STRANGERS = 12  # held-out rows' worth more may pass, so few rows say little of a pile
TEXTS_TO_TRUST = 300  # a pile this large would have shown a change, and a smaller one gets caution
KEPT_IN_DOUBT = 0.6  # of the usual coverage, for a single text: caution must leave it some use
FAMILIAR_IN_DOUBT = 1 / 3  # live bots' queries are this familiar, and a single text may be one,
FEW_HELD_OUT = 1000  # which with fewer rows than this outweighs the coverage

# Checked rows.
CURVE_PRIOR = (1.0, 0.5)  # standard deviations of its intercept and slope, about a calibrated model
CURVE_RANGE = (0.02, 0.9995)  # of acceptance scores, so that one sure error cannot bend the curve
CURVE_QUANTILES = (0.25, 0.05)  # with the first, under one draw in ten falls two points short, but
OVERCONFIDENCE = (0.03, 0.12)  # a model this much surer than right is off its prior, and its curve
FEWEST_CHECKED = 10  # labels above a cutoff; fewer would leave it to the prior
COMMON_TEXT = 0.02  # of a pile; such a text is judged by its own check, and not by the curve
REVIEW_MARGIN = 0.05  # review favours rows that could pass at this much less than the precision,
REVIEW_ALWAYS = 0.75  # and any with this acceptance score,
REVIEW_OF_THE_REST = 0.25  # and draws the others this often, so that they can still be counted
BLANKS_NOT_REACHED = 10  # so many in a row are where a person stopped; fewer were skipped
LEAST_SHARE_IN_PILE = 0.9  # of the checked texts, or they were drawn from another
MOST_GROWTH = 1.05  # of a pile since then, for the new rows had no chance of being drawn

# Shares.

BIAS_OF_THE_FOLDS = 2.0  # times the noise that so many held-out rows leave in a mean probability
BIAS_BY_DRIFT = 0.07  # of a share, for what a model cannot tell apart; any pile differs so much
USUAL_CHANGE = 0.25  # the variance of a share's relative change, to weigh the labels' evidence by
CLEAR_CHANGE = 4.0  # times its noise, at which a label's own change outweighs the others' calm
LEAST_SHRINKAGE = 0.08  # so that a label that is hardly told apart is magnified 13 times at most
MISCALIBRATION = 1.25  # on the variance, for 95% intervals on validation splits
DOUBT_OF_AN_ADJUSTMENT = 0.4  # its standard error, as a share of it: drift can pass for change
DOUBT_PER_DROP = 0.6  # and that of a share's root, for each point of acceptance that a pile loses
UNLIKELY_LABEL = 0.02  # a common text could have any label that is likelier than this
MOST_DROP = 0.05  # of the mean acceptance score. Changed shares alone rarely cost a pile more,
MOST_FAR_TEXTS = 0.15  # or put more of it far from the training texts
FEWEST_CHECKED_IN_A_GROUP = 10  # for the group to stand for itself in the total
ROWS_TO_REVIEW = 200  # a margin of about 3 points,
ROWS_TO_REVIEW_IN_A_GROUP = 50  # and of about 7 within a group
MOST_SCORES_FOR_SHARES = 4_000_000  # held-out ones, enough to measure the model's bias
MOST_TEXTS_TO_COUNT = 300_000  # a sample this large adds almost nothing to an interval
MOST_SCORES_TO_COUNT = 20_000_000  # and with many classes, memory bounds it first

# Memory and speed. None of these changes a result.

MOST_WEIGHTS_AT_ONCE = 600_000_000  # fewer views are fitted side by side past this,
WEIGHTS_PER_ROW = 12_000  # or past this for each row of a small file
MOST_SCORES_TO_WIDEN = 16_000_000  # smaller tables are read in single precision, which is quicker
TEXTS_TO_WIDEN = 100  # for this many texts or more
CHARACTERS_PER_BATCH = 2_000_000  # a batch's tables have a number per distinct term and class,
CHARACTERS_TIMES_CLASSES = 100_000_000  # so its size follows both
