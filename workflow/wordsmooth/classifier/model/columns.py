"""A prediction as columns of a table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from wordsmooth.classifier.model.prediction import Prediction


class Column(NamedTuple):
    name: str
    kind: pa.DataType
    cells: Sequence[Any] | np.ndarray


def suggestion_columns(prediction: Prediction, top: int) -> list[Column]:
    """Each text's likeliest classes, each with its probability. A text not known has none."""
    order, known = prediction.ranking(top), prediction.known[:, None]
    probabilities = np.take_along_axis(prediction.probabilities, order, axis=1).astype(float)
    names = np.array(prediction.task.names, object)[order]
    cells = (np.where(known, some, np.array(None)).T for some in (names, probabilities.round(4)))
    return [
        column
        for rank, own in enumerate(zip(*cells, strict=True), 1)
        for column in suggestion(rank, *own)
    ]


def suggestion(rank: int, names: Sequence[Any], probabilities: Sequence[Any]) -> list[Column]:
    return [
        Column(f"suggestion_{rank}", pa.string(), names),
        Column(f"probability_{rank}", pa.float64(), probabilities),
    ]
