"""Drop the optional views that do not help."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.validation import Validation
from wordsmooth.stats.splits import Split

_HARM = 1.0  # of summed log-loss: more than a row or two could do
# With ample rows, random folds hold no new words, which real piles do. So a view that seems useless
# is tried again with few rows to learn from. A very large set has met nearly every word.
_FEW_ROWS, _ROWS_TO_TRY_AGAIN = 500, range(2000, 50_000)
_CLEAR_GAIN = 0.01  # of log-loss a row


def without_useless_views(
    ensemble: Ensemble, validation: Validation, validate: Callable[[list[Split]], Validation]
) -> tuple[Ensemble, Validation]:
    """`validate` scores the ensemble on other splits."""
    seed, kept = ensemble.material.seed, list(ensemble.views)

    def gain(of: Validation, name: str) -> float:
        return of.without(of.names.index(name)).loss(seed) - of.loss(seed)

    def helps_with_few_rows(name: str) -> bool:
        if len(validation.rows) not in _ROWS_TO_TRY_AGAIN:
            return False
        rows = np.random.default_rng(seed).permutation(validation.rows)[: _ROWS_TO_TRY_AGAIN.start]
        train, test = np.split(rows, [_FEW_ROWS])
        return gain(validate([(train, test)]), name) > _CLEAR_GAIN * len(test)

    for view in (view for view in ensemble.views if view.optional):
        if gain(validation, view.name) < -_HARM and not helps_with_few_rows(view.name):
            validation = validation.without(kept.index(view))
            kept.remove(view)
    return replace(ensemble, views=kept), validation
