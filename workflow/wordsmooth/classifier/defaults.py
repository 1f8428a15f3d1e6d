"""The tuned numbers that several modules use. Any other stands beside the code that uses it."""

# The vote on the unlabelled texts of a view that hardly generalises past their words. Most have 1.
WEAK_VOTE = 0.5
# The vote of an encoder or of the classes' names: twice that of the word views together.
TEACHER_VOTE = 6.0
# Additive smoothing of counts, so that a feature seen once is not wholly of one class.
SMOOTHING = 0.3
# The dimensions of a latent space. More cost time and add nothing.
VECTOR_SIZE = 200
# The expected part in the mix of a view that brings outside knowledge. A word view's is 1.
PRETRAINED_PRIOR_WEIGHT = 2.0
# A sample this large is ample for a mean or a spread, and quick even for work by its square.
SAMPLE_ROWS = 2000
# The penalty of a kernel ridge regression. Other values gain at most 0.2 points.
KERNEL_RIDGE = 0.5
# Encoding more texts than this costs minutes, and gains tenths of a point.
MOST_ROWS_TO_ENCODE = 30_000
# More texts than this change a pile's themes little, and an encoder would take minutes.
MOST_TEXTS_TO_MAP = 20_000
# Fewer labelled rows than this cannot weigh the views, or say how good a model is.
FEWEST_ROWS_TO_VALIDATE = 30
# A labelled row counts as this many pseudo-labelled ones.
WEIGHT_OF_A_LABELLED_ROW = 5.0
# A class's name weighs as much as this many of its own rows.
ROWS_PER_NAME = 30
# Pseudo-labels are right about two times in three, so a model of them claims no higher odds.
CAPPED_ODDS = 4.0
# More held-out rows than this change a model and its estimate little.
AMPLE_ROWS = 10_000
# Every fitted weight and slope is at least this, so that none turns a score's order round.
LEAST_SLOPE = 0.01
# A right label faces a likelihood ratio this high at most one time in five.
EVIDENCE_AGAINST_A_LABEL = 5
# The confidence from which a likely wrong label is named unasked.
SURE_SUSPECT = 0.9
# The standard errors of a one-sided 95% bound.
ONE_SIDED_95 = 1.645
# No precision accepts a score under even odds, since an out-of-scope text often has one.
LEAST_ACCEPTANCE = 0.5
# A pile may grow by this factor after a draw. Its new rows had no chance of being drawn.
MOST_GROWTH = 1.05
# So many checked rows give a group's share a margin of about 7 points.
ROWS_TO_REVIEW_IN_A_GROUP = 50
# A text that is this much of a pile is shown as itself, and judged by its own check.
COMMON_TEXT = 0.02
