"""One-against-rest SVMs, each of which sees every text through its own category's table."""

from collections.abc import Iterator

import numpy as np

from wordsmooth.studies.smoothing.protocol import Attempt, Task
from wordsmooth.svm.learner import Scored, against_the_rest, best_classes


def predict(task: Task) -> Attempt:
    data, replaced = task.data, []

    def scored() -> Iterator[Scored]:
        for code, category in enumerate(task.folds.categories):
            columns = data.columns_through(task.smoothing.table_of(category))
            replaced.append(data.share_moved(columns))
            features = data.moved_to(columns)
            yield from against_the_rest(features, task.folds.truth, task.splits, [code], task.svm)

    predictions, unconverged = best_classes(scored(), task.splits)
    return Attempt(predictions, float(np.mean(replaced)), unconverged)
