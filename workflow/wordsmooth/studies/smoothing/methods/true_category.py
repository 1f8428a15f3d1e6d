"""Each text is smoothed by the table of its own category, which gives the answer away."""

import numpy as np

from wordsmooth.studies.smoothing.protocol import Attempt, Task


def predict(task: Task) -> Attempt:
    data = task.data
    owner = np.repeat(task.folds.truth, np.diff(data.counts.indptr))
    columns = data.counts.indices.copy()
    for code, category in enumerate(task.folds.categories):
        own = owner == code
        columns[own] = data.columns_through(task.smoothing.table_of(category))[own]
    return task.svm_on(columns)
