"""All clusters merge into one table. With no clusters, this is the plain SVM."""

from wordsmooth.smoothing.replacement import replacement_table
from wordsmooth.studies.smoothing.protocol import Attempt, Task


def predict(task: Task) -> Attempt:
    table = replacement_table(task.smoothing.clusters.values())
    return task.svm_on(task.data.columns_through(table))
