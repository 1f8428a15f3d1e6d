"""The bounds of the parameters that both transformers have, for scikit-learn to check."""

from numbers import Integral, Real

from sklearn.utils._param_validation import Interval

# gensim hangs on some values outside these, because its worker thread dies.
SKIP_GRAM_CONSTRAINTS = {
    **{
        name: [Interval(Integral, 1, None, closed="left")]
        for name in ("size", "window", "min_count", "epochs")
    },
    "negative": [Interval(Integral, 0, None, closed="left")],
    "sample": [Interval(Real, 0, None, closed="left")],
    "tokenizer": [callable, None],
    "random_state": [Interval(Integral, 0, 2**32 - 1, closed="both")],
}
