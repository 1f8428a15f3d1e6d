"""Each category's clustered words, dealt at random into clusters of the same sizes."""

import numpy as np

from wordsmooth.smoothing.replacement import replacement_table, shuffled
from wordsmooth.studies.smoothing.protocol import Attempt, Task


def predict(task: Task) -> Attempt:
    rng = np.random.default_rng(task.svm.seed)
    table = replacement_table(shuffled(group, rng) for group in task.smoothing.clusters.values())
    return task.svm_on(task.data.columns_through(table))
