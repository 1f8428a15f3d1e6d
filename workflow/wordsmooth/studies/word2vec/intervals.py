"""Intervals over sets of categories. Sets that share a category are not independent evidence."""

import numpy as np
import pandas as pd

from wordsmooth.stats.significance import TestedMean, with_seeds


def per_set(comparisons: pd.DataFrame) -> pd.DataFrame:
    """Each distinct set's difference between two techniques, as the mean over the seeds."""
    means = comparisons.groupby("categories", as_index=False, sort=False).difference.mean()
    return means.assign(difference=means.difference.round(9), seed=0)


def mean_over_sets(sets: pd.DataFrame, values: pd.Series) -> TestedMean:
    """The mean of a value per row of `sets`, with an interval from a jackknife of the categories.

    Each category is left out in turn, with every set that holds it. One that is in every set cannot
    be, so the interval is never narrower than if the distinct sets were independent.
    There is none if a set holds most of the categories: it would be in almost no resample.
    """
    numbers = values.to_numpy(float)
    holds = sets.categories.astype(str).str.get_dummies(" ").to_numpy(bool)
    left = np.array([numbers[~column].mean() for column in holds.T if not column.all()])
    by_set, by_seed = (
        pd.Series(numbers).groupby(sets[key].to_numpy()).mean() for key in ("categories", "seed")
    )
    variance = by_set.var() / len(by_set)
    if len(left) > 1:
        variance = np.maximum(variance, (len(left) - 1) * np.var(left))
    if 2 * holds.sum(axis=1).max() > holds.shape[1]:
        variance = np.nan
    return with_seeds(by_seed.to_numpy(), variance, min(len(by_set), holds.shape[1]) - 1 or np.nan)
