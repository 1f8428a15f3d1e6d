"""The columns that `predict` adds to a file, and their cells."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from wordsmooth.classifier.model.claims import Claims
from wordsmooth.classifier.model.precision import Cutoff
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.model.targets import Targets
from wordsmooth.cli.explaining import in_words
from wordsmooth.cli.terminal import notify
from wordsmooth.sheets.labels import JOINER
from wordsmooth.sheets.sheet import as_text, name_key

Column = Sequence[Any] | np.ndarray


@dataclass(frozen=True)
class AnswerColumns:
    top: int
    explain: bool
    per_label: bool

    def names(self, targets: Targets, existing: list[str]) -> list[tuple[str, pa.DataType]]:
        """With their types. If a name is taken, all but the labels' get one number after them."""
        added = {"prediction": pa.string(), "confidence": pa.float64()}
        if targets.parents:
            added |= {"parent": pa.string(), "parent_confidence": pa.float64()}
        added |= suggestion_columns(self.top)
        if self.explain:
            added["explanation"] = pa.string()
        taken = set(map(name_key, existing))
        if taken & set(added):
            number = next(n for n in itertools.count(2) if not taken & {f"{a}_{n}" for a in added})
            notify(
                f"The file already has columns of our names, so ours end in _{number}: "
                f"prediction_{number}."
            )
            added = {f"{name}_{number}": kind for name, kind in added.items()}
        labels = list(map(as_text, targets.names)) if self.per_label else []
        while (taken | set(added)) & set(map(name_key, labels)):
            labels = [f"{label}_predicted" for label in labels]
        return [*added.items(), *((label, pa.int64()) for label in labels)]

    def cells(self, prediction: Prediction, cutoff: Cutoff) -> list[Column]:
        targets, labels = prediction.targets, prediction.labels(cutoff)
        columns = _answer_and_confidence(prediction, labels)
        if targets.parents:
            columns += _answer_and_confidence(prediction.upper, prediction.parents(cutoff))
        if self.top:
            columns += suggestion_cells(prediction, self.top)
        if self.explain:
            columns.append(_explanations(prediction))
        if self.per_label:
            marks = labels.marks(prediction.probabilities.shape).toarray().astype(np.int8)
            columns += np.where(prediction.known, marks.T, np.array(None)).tolist()
        return columns


def suggestion_columns(top: int) -> dict[str, pa.DataType]:
    kinds = {"suggestion": pa.string(), "probability": pa.float64()}
    return {f"{name}_{rank}": kind for rank in range(1, top + 1) for name, kind in kinds.items()}


def suggestion_cells(prediction: Prediction, top: int) -> list[Column]:
    """The cells of each of those columns."""
    names, probabilities = prediction.top(top)
    rounded = np.where(np.isnan(probabilities), np.array(None), probabilities.round(4))
    return [column[:, rank] for rank in range(top) for column in (names, rounded)]


def _answer_and_confidence(prediction: Prediction, given: Claims) -> list[Column]:
    """The confidence is that of the least sure class given, or else of the best."""
    confidence = prediction.confidence.astype(float)
    confidence[given.texts] = given.confidence  # the last one written stands
    rounded = np.where(prediction.known, confidence.round(4), np.array(None))
    if not prediction.targets.several:
        return [prediction.answers(given), rounded]
    return [_joined(given, _spelled(prediction.targets, given), JOINER, len(prediction)), rounded]


def _spelled(targets: Targets, claims: Claims) -> list[str]:
    """A label of two parents is written with its own, unless the text has no other."""
    labels, names = (
        np.array(list(map(as_text, n)), object) for n in (targets.classes, targets.names)
    )
    if not targets.parents:
        return labels[claims.classes].tolist()
    parents = targets.parent_codes[claims.classes]
    mixed = claims.texts[1:][(np.diff(claims.texts) == 0) & (np.diff(parents) != 0)]
    return np.where(
        np.isin(claims.texts, mixed), names[claims.classes], labels[claims.classes]
    ).tolist()


def _joined(claims: Claims, parts: list[str], between: str, count: int) -> Column:
    return [between.join(own) or None for own in claims.by_text(parts, count)]


def _explanations(prediction: Prediction) -> Column:
    reasons = np.concatenate([in_words(batch) for batch in prediction.explanations])
    if not prediction.targets.several:
        return reasons
    names = _spelled(prediction.targets, prediction.claims)
    parts = [f"{name}: {why or ''}" for name, why in zip(names, reasons, strict=True)]
    return _joined(prediction.claims, parts, " | ", len(prediction))
