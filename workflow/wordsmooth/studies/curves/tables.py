"""The table of the learning curves."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wordsmooth.stats.folds import Folds
from wordsmooth.stats.gains import fold_f_scores, gain_over
from wordsmooth.stats.metrics import macro_f
from wordsmooth.studies.curves.outcome import Curve
from wordsmooth.studies.curves.variants import BASELINE


def curve_table(curves: Sequence[Curve], folds: Folds) -> pd.DataFrame:
    """A row per variant and size, with the gain over `none` at the same size."""
    (none,) = (curve for curve in curves if curve.variant == BASELINE)
    return pd.DataFrame(
        {
            "variant": curve.variant,
            "labelled_texts": size,
            "macro_f": macro_f(folds.truth, predicted),
            "fold_sd": np.nanmean(fold_f_scores(predicted, folds), axis=1).std(ddof=1),
            "unconverged_fits": curve.unconverged_fits[n],
            **({} if curve is none else gain_over(predicted, none.predicted[n], folds)),
        }
        for curve in curves
        for n, (size, predicted) in enumerate(zip(curve.sizes, curve.predicted, strict=True))
    )
