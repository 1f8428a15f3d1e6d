"""The columns that `predict` adds to a file, and their cells."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordsmooth.classifier.model.explanation import Explanations, within_texts
from wordsmooth.classifier.model.prediction import Candidates, Cutoff, Prediction
from wordsmooth.classifier.tasks.multilabel import by_text
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.cli.terminal import notify
from wordsmooth.sheets.labels.spelling import JOINER
from wordsmooth.sheets.sheet import as_text, name_key

Column = Sequence[Any] | np.ndarray
_WORDS_SHOWN = 6
_TOTALS = pa.array(["(other words)", "(encoder)", "(bias)"], pa.large_string())


@dataclass(frozen=True)
class AnswerColumns:
    top: int
    explain: bool
    per_label: bool
    reasons: bool

    def names(self, task: Task, existing: list[str]) -> list[tuple[str, pa.DataType]]:
        """With their types. If a name is taken, all but the labels' get one number after them."""
        added = {"prediction": pa.string(), "confidence": pa.float64()}
        if task.parents:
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
        if self.reasons:  # a file often has a reason of its own, which renames only this column
            added[free_name("reason", existing)] = pa.string()
        labels = list(map(as_text, task.names)) if self.per_label else []
        while (taken | set(added)) & set(map(name_key, labels)):
            labels = [f"{label}_predicted" for label in labels]
        return [*added.items(), *((label, pa.int64()) for label in labels)]

    def cells(self, prediction: Prediction, cutoff: Cutoff) -> list[Column]:
        task, labels = prediction.task, prediction.labels(cutoff)
        columns = _answer_and_confidence(prediction, labels)
        if task.parents:
            columns += _answer_and_confidence(prediction.upper, prediction.parents(cutoff))
        if self.top:
            columns += suggestion_cells(prediction, self.top)
        if self.explain:
            columns.append(_explanations(prediction))
        if self.reasons:
            columns.append(prediction.reasons(cutoff))
        if self.per_label:
            marks = labels.marks(prediction.probabilities.shape).toarray().astype(np.int8)
            columns += np.where(prediction.known, marks.T, np.array(None)).tolist()
        return columns


def free_name(name: str, existing: list[str]) -> str:
    """With a number after it, if a column has that name."""
    taken, numbered = set(map(name_key, existing)), (f"{name}_{n}" for n in itertools.count(2))
    return next(free for free in chain([name], numbered) if free not in taken)


def suggestion_columns(top: int) -> dict[str, pa.DataType]:
    kinds = {"suggestion": pa.string(), "probability": pa.float64()}
    return {f"{name}_{rank}": kind for rank in range(1, top + 1) for name, kind in kinds.items()}


def suggestion_cells(prediction: Prediction, top: int) -> list[Column]:
    """The cells of each of those columns."""
    names, probabilities = prediction.top(top)
    rounded = np.where(np.isnan(probabilities), np.array(None), probabilities.round(4))
    return [column[:, rank] for rank in range(top) for column in (names, rounded)]


def _answer_and_confidence(prediction: Prediction, given: Candidates) -> list[Column]:
    """The confidence is that of the least sure class given, or else of the best."""
    confidence = prediction.confidence.astype(float)
    confidence[given.texts] = given.confidence  # the last one written stands
    rounded = np.where(prediction.known, confidence.round(4), np.array(None))
    if not prediction.task.multilabel:
        return [prediction.answers(given), rounded]
    return [_joined(given, _spelled(prediction.task, given), JOINER, len(prediction)), rounded]


def _spelled(task: Task, candidates: Candidates) -> list[str]:
    """A label of two parents is written with its own, unless the text has no other."""
    labels, names = (np.array(list(map(as_text, n)), object) for n in (task.classes, task.names))
    if not task.parents:
        return labels[candidates.classes].tolist()
    parents = task.parent_codes[candidates.classes]
    mixed = candidates.texts[1:][(np.diff(candidates.texts) == 0) & (np.diff(parents) != 0)]
    return np.where(
        np.isin(candidates.texts, mixed), names[candidates.classes], labels[candidates.classes]
    ).tolist()


def _joined(candidates: Candidates, parts: list[str], between: str, count: int) -> Column:
    return [between.join(own) or None for own in by_text(candidates.texts, parts, count)]


def _explanations(prediction: Prediction) -> Column:
    reasons = np.concatenate([in_words(batch) for batch in prediction.explanations])
    if not prediction.task.multilabel:
        return reasons
    names = _spelled(prediction.task, prediction.candidates)
    parts = [f"{name}: {why or ''}" for name, why in zip(names, reasons, strict=True)]
    return _joined(prediction.candidates, parts, " | ", len(prediction))


def in_words(why: Explanations) -> np.ndarray:
    """The words that mattered most, and what else makes up the best label's score; or None."""
    count, by_size = len(why.score), within_texts(why.texts, -np.abs(why.shares))
    rank = np.arange(len(by_size)) - np.searchsorted(why.texts, np.arange(count))[why.texts]
    shown = np.zeros(len(by_size), bool)
    shown[by_size[rank < _WORDS_SHOWN]] = True
    rest = np.bincount(why.texts, why.shares * ~shown, count)

    texts = np.concatenate([why.texts, np.repeat(np.arange(count), len(_TOTALS))])
    names = np.concatenate(
        [np.arange(len(shown)), np.tile(np.arange(len(_TOTALS)) + len(shown), count)]
    )
    shares = np.concatenate(
        [why.shares * shown, np.column_stack([rest, why.encoder, why.bias]).ravel()]
    )
    hundredths = np.rint(100 * shares).astype(int)
    kept = np.flatnonzero(hundredths)
    kept = kept[np.argsort(texts[kept], kind="stable")]
    numbers = pa.array(hundredths[kept]).dictionary_encode()
    written = pa.array(
        [f"{n / 100:+.2f}" for n in numbers.dictionary.to_pylist()], pa.large_string()
    )
    space, between = (pa.scalar(text, pa.large_string()) for text in (" ", "; "))
    words = pa.concat_arrays([why.words, _TOTALS]).take(names[kept])
    parts = pc.binary_join_element_wise(words, written.take(numbers.indices), space)
    bounds = np.searchsorted(texts[kept], np.arange(count + 1))
    cells = pc.binary_join(pa.LargeListArray.from_arrays(bounds, parts), between)
    return np.array([cell or None for cell in cells.to_pylist()], object)
