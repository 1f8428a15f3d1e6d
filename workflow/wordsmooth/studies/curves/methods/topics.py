"""An SVM on the counts beside each text's shares of hidden topics."""

import numpy as np

from wordsmooth.records import read_record
from wordsmooth.stats.splits import Predictor
from wordsmooth.studies.curves.protocol import Sources
from wordsmooth.studies.curves.topic_choice import Topics, chosen_topic_sets


def prepare(sources: Sources) -> Predictor:
    sets = [read_record(Topics, file).shares.astype(np.float32) for file in sources.learned]
    rows = sources.parts.background
    chosen = chosen_topic_sets([shares[rows] for shares in sets], sources.table.truth[rows])
    return sources.svm_beside_counts(np.hstack([sets[index] for index in chosen]))
