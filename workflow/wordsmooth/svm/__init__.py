"""Linear SVMs, all with `LinearSVC`'s objective. There is a solver for each kind of job.

`joint` is for the classifier: a fixed number of passes, on n-grams that it never expands.
`converging` is for the studies: many splits and classes at once, to LIBLINEAR's stopping rule.
`newton` is for unscaled word vectors, on which those two dual solvers would not converge.
"""
