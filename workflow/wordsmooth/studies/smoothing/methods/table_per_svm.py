"""One-against-rest SVMs, each of which sees every text through its own category's table."""

import numpy as np

from wordsmooth.studies.smoothing.protocol import Attempt, Task
from wordsmooth.svm.learner import fit_quietly, make_svm


def predict(task: Task) -> Attempt:
    data, categories = task.data, task.folds.categories
    scores = [np.empty((len(test), len(categories))) for _, test in task.splits]
    replaced, unconverged = [], 0
    for code, category in enumerate(categories):
        columns = data.columns_through(task.smoothing.table_of(category))
        replaced.append(data.share_moved(columns))
        features, target = data.moved_to(columns), task.folds.truth == code
        for (train, test), split_scores in zip(task.splits, scores, strict=True):
            if target[train].all() or not target[train].any():
                split_scores[:, code] = np.inf if target[train].all() else -np.inf
                continue
            model = make_svm(task.svm, len(train))
            unconverged += not fit_quietly(model, features[train], target[train])
            split_scores[:, code] = model.decision_function(features[test])
    return Attempt([s.argmax(axis=1) for s in scores], float(np.mean(replaced)), unconverged)
