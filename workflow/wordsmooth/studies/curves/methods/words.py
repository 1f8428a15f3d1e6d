"""An SVM on word counts."""

from dataclasses import replace

import numpy as np

from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.smoothing.replacement import replacement_table
from wordsmooth.studies.curves.protocol import Background
from wordsmooth.studies.trial import Attempt, Trial


def replaced(trial: Trial[Background]) -> Attempt:
    """The clusters, if there are any, first replace their words."""
    stored = (read_clusters(file, trial.learned.l) for file in trial.learned.files)
    table = replacement_table(group for found in stored for group in found.clusters.values())
    return trial.svm_on_moved(trial.data.columns_through(table))


def all_words(trial: Trial[Background]) -> Attempt:
    """No tagger picks the nouns."""
    return trial.svm_on(read_record(TokenTable, trial.learned.files[0]).counts())


def with_background(trial: Trial[Background]) -> Attempt:
    """It also trains on the background's texts and labels."""
    truth, parts = trial.truth, trial.learned.parts
    extra = parts.background[np.isin(truth[parts.background], truth[parts.evaluation])]
    splits = [(np.concatenate([train, extra]), test) for train, test in trial.splits]
    return replace(trial, splits=splits).svm_on(trial.data.counts)
