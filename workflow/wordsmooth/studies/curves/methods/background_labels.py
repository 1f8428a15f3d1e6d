"""A plain SVM that also trains on the background's texts and labels."""

import numpy as np

from wordsmooth.stats.splits import Predictor
from wordsmooth.studies.curves.protocol import Sources


def prepare(sources: Sources) -> Predictor:
    truth, background = sources.table.truth, sources.parts.background
    extra = background[np.isin(truth[background], truth[sources.parts.evaluation])]
    predict = sources.svm_on(sources.data.counts)
    return lambda splits: predict(
        [(np.concatenate([train, extra]), test) for train, test in splits]
    )
