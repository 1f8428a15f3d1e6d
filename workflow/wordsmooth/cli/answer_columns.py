"""The columns that `predict` adds to a file, and their cells."""

import itertools
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordsmooth.classifier.model.columns import Column, suggestion_columns
from wordsmooth.classifier.model.explanation import Explanations, within_texts
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Candidates, Cutoff, Prediction
from wordsmooth.classifier.tasks.multilabel import by_text
from wordsmooth.cli.terminal import notify
from wordsmooth.sheets.labels.spelling import JOINER
from wordsmooth.sheets.sheet import as_text, name_key

_WORDS_SHOWN = 6
_TOTALS = pa.array(["(other words)", "(encoder)", "(bias)"], pa.large_string())


@dataclass(frozen=True)
class AnswerColumns:
    top: int
    explain: bool
    per_label: bool
    reasons: bool

    def of(self, prediction: Prediction, cutoff: Cutoff) -> list[Column]:
        task, labels = prediction.task, prediction.labels(cutoff)
        columns = _answer_columns("prediction", "confidence", prediction, labels, cutoff)
        if task.parents:
            parents = prediction.parents(cutoff)
            columns += _answer_columns(
                "parent", "parent_confidence", prediction.upper, parents, cutoff
            )
        if self.top:
            columns += suggestion_columns(prediction, self.top)
        if self.explain:
            columns.append(Column("explanation", pa.string(), _explanations(prediction)))
        if self.reasons:
            columns.append(Column("reason", pa.string(), prediction.reasons(cutoff)))
        if self.per_label:
            marks = labels.marks(prediction.probabilities.shape).toarray().astype(np.int8)
            cells = np.where(prediction.known, marks.T, np.array(None)).tolist()
            columns += map(Column, map(as_text, task.names), repeat(pa.int64()), cells)
        return columns

    def header(self, model: Model, existing: list[str]) -> list[Column]:
        """The columns with no cells, under names that the `existing` ones leave free."""
        columns = self.of(model.predict([], self.explain), Cutoff())
        end = len(columns) - len(model.classes) * self.per_label
        names = [column.name for column in columns[: end - self.reasons]]
        labels = [column.name for column in columns[end:]]
        taken = set(map(name_key, existing))
        if taken & set(names):
            number = next(n for n in itertools.count(2) if not taken & {f"{a}_{n}" for a in names})
            notify(
                f"The file already has columns of our names, so ours end in _{number}: "
                f"prediction_{number}."
            )
            names = [f"{name}_{number}" for name in names]
        if self.reasons:  # a file often has a reason of its own, which renames only this column
            names.append(free_name(columns[end - 1].name, existing))
        while (taken | set(names)) & set(map(name_key, labels)):
            labels = [f"{label}_predicted" for label in labels]
        return [c._replace(name=name) for c, name in zip(columns, names + labels, strict=True)]


def free_name(name: str, existing: list[str]) -> str:
    """With a number after it, if a column has that name."""
    taken, numbered = set(map(name_key, existing)), (f"{name}_{n}" for n in itertools.count(2))
    return next(free for free in chain([name], numbered) if free not in taken)


def _answer_columns(
    name: str, how_sure: str, found: Prediction, given: Candidates, cutoff: Cutoff
) -> list[Column]:
    """The confidence is that of the least sure class given, or else of the best."""
    confidence = found.confidence.astype(float)
    confidence[given.texts] = given.confidence  # the last one written stands
    if found.task.multilabel:
        answers = _joined(given, _spelled(found, given, cutoff), JOINER, len(found))
    else:  # the parent has a column of its own, so a label of two parents needs no prefix
        answers = np.full(len(found), None)
        answers[given.texts] = np.array(found.task.classes, object)[given.classes]
    return [
        Column(name, pa.string(), answers),
        Column(how_sure, pa.float64(), np.where(found.known, confidence.round(4), np.array(None))),
    ]


def _spelled(prediction: Prediction, candidates: Candidates, cutoff: Cutoff | None) -> list[str]:
    """A label of two parents is written with its own, unless the text gets no other parent."""
    task = prediction.task
    labels, names = (np.array(list(map(as_text, n)), object) for n in (task.classes, task.names))
    if not task.parents:
        return labels[candidates.classes].tolist()
    with_parent = prediction.parents(cutoff).texts
    mixed = with_parent[1:][np.diff(with_parent) == 0]
    return np.where(
        np.isin(candidates.texts, mixed), names[candidates.classes], labels[candidates.classes]
    ).tolist()


def _joined(candidates: Candidates, parts: list[str], between: str, count: int) -> np.ndarray:
    cells = [between.join(own) or None for own in by_text(candidates.texts, parts, count)]
    return np.array(cells, object)


def _explanations(prediction: Prediction) -> np.ndarray:
    reasons = np.concatenate([in_words(batch) for batch in prediction.explanations])
    if not prediction.task.multilabel:
        return reasons
    names = _spelled(prediction, prediction.candidates, None)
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
