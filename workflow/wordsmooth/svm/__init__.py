"""Linear SVMs. There are two solvers of our own, because there are two jobs.

`joint` is for the classifier. It updates all classes in one visit to a row, makes a fixed number of
passes, and never builds the matrix of n-grams. `converging` is for the studies. It must agree with
`LinearSVC`, so it solves one class at a time until LIBLINEAR's stopping rule is met.
"""
