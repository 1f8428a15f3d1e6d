"""Score a trained model against known labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from wordsmooth.arrays.matrices import marked, row_columns
from wordsmooth.classifier import defaults
from wordsmooth.classifier.checking.curves import precision_curve
from wordsmooth.classifier.checking.sample import CheckedSample
from wordsmooth.classifier.checking.thresholds import cutoff_for, expected_coverage
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Candidates, Cutoff, Prediction
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.sheets.labels.spelling import JOINER
from wordsmooth.stats.metrics import Agreement, agreement
from wordsmooth.stats.significance import share_interval
from wordsmooth.text.phrases import counted, percent_range

_LISTED = 20
NO_LABEL = "(no label)"


class Share(NamedTuple):
    right: int
    of: int

    def __str__(self) -> str:
        if not self.of:
            return "not measured, for want of texts"
        low, high = share_interval(self.right, self.of)
        return f"{self.right / self.of:.1%} (95% interval {percent_range(low, high, 1)})"


def _share(right: np.ndarray) -> Share:
    return Share(int(right.sum()), len(right))


@dataclass(frozen=True)
class Evaluation:
    """`findings` are sentences. `classes` has the worst first, as has `parents` if there are any.

    `confusion` counts true labels (rows) against predicted ones.
    `seen` texts were in training, and so could not be checked for wrong labels.
    """

    findings: list[str]
    classes: pd.DataFrame
    parents: pd.DataFrame | None
    confusion: pd.DataFrame
    curve: pd.DataFrame
    worst: pd.DataFrame
    suspects: pd.DataFrame
    seen: int
    task: Task


def evaluate(
    model: Model,
    checked: CheckedSample,
    places: Sequence[str],
    precision: float | None,
    top: int | None = None,
) -> Evaluation:
    """A label that is missing, or that the model lacks, counts as an error."""
    prediction, truth, task = model.predict(checked.texts), checked.marks, checked.task
    cutoff = None if precision is None else cutoff_for(model, precision, prediction)
    candidates = prediction.labels(None)
    claimed = candidates.marks(truth.shape)
    scores, seen = agreement(truth, claimed), prediction.seen
    findings = [f"Accuracy on {len(prediction):,} texts: {_scores(scores, task)}"]
    if top:
        findings.append(_top(prediction, truth, top))
    kept = prediction.labels(cutoff) if cutoff else None
    if cutoff and kept is not None:
        findings += _kept(model, cutoff, kept.among(truth), len(prediction.candidates.texts))
    parents = None
    if (above := checked.parent_marks) is not None:
        by_parent = agreement(above, prediction.parents(None).marks(above.shape))
        findings.append(f"Accuracy of the parents: {_scores(by_parent, task)}")
        sure = prediction.parents(cutoff) if cutoff else None
        parents = class_table(task.upper.names, above, by_parent, sure)
        if cutoff and sure is not None:
            findings += _parents_kept(prediction, cutoff, sure, above)
    out_of_scope = truth[:, len(model.classes) :].sum(axis=1) > 0
    findings += _caveats(
        scores.right, seen, int(out_of_scope.sum()), int(np.sum(~prediction.known))
    )

    def listing(rows: Sequence[int], confidence: Sequence[float]) -> pd.DataFrame:
        def named(marks: sparse.csr_array, row: int) -> str:
            return JOINER.join(task.names[code] for code in row_columns(marks, row)) or NO_LABEL

        cells = [(places[r], checked.texts[r], named(truth, r), named(claimed, r)) for r in rows]
        table = pd.DataFrame(cells, columns=["where", "text", "label", "prediction"])
        return table.assign(confidence=np.array(confidence, float))

    # Confident disagreements are likelier the label's fault; the rest are likelier the model's.
    fair = np.flatnonzero(prediction.known & ~seen & ~out_of_scope)
    rates = np.divide(model.sizes, model.rows)
    doubted = task.suspects(prediction.probabilities[fair], truth[fair, : len(rates)], rates)
    suspects = {
        fair[s.row]: s.confidence
        for s in doubted
        if s.confidence > defaults.SURE_SUSPECT and not scores.right[fair[s.row]]
    }
    suspects = dict(list(suspects.items())[:_LISTED])
    wrong, surest = candidates.take(~candidates.among(truth)), np.zeros(len(prediction))
    np.maximum.at(surest, wrong.texts, wrong.confidence)
    errors = np.setdiff1d(np.flatnonzero(~scores.right), list(suspects))
    errors = errors[np.argsort(-surest[errors], kind="stable")[:_LISTED]]
    curve = precision_curve(candidates.confidence, candidates.among(truth))
    coverage = curve.accepted / max(len(prediction.candidates.texts), 1)
    return Evaluation(
        findings=findings,
        classes=class_table(task.names, truth, scores, kept),
        parents=parents,
        confusion=confusion(task.names, truth, claimed),
        curve=pd.DataFrame({"coverage": coverage, "precision": curve.right / curve.accepted}),
        worst=listing(errors.tolist(), surest[errors].tolist()),
        suspects=listing(list(suspects), list(suspects.values())),
        seen=int(seen.sum()),
        task=task,
    )


def _scores(scores: Agreement, task: Task) -> str:
    micro = (
        f", counting only wholly right sets. Micro-F: {scores.micro_f:.3f}"
        if task.micro_f(scores) is not None
        else ""
    )
    return f"{_share(scores.right)}{micro}. Macro-F: {np.nanmean(scores.f_scores):.3f}."


def _top(prediction: Prediction, truth: sparse.csr_array, top: int) -> str:
    rows = np.flatnonzero(prediction.known)
    ranked = prediction.ranking(top)[rows]
    among = marked(rows.repeat(ranked.shape[1]), ranked.ravel(), truth.shape) * truth
    return f"Top-{top} {prediction.task.wording.top_measure}: {Share(among.nnz, truth.nnz)}."


def _kept(model: Model, cutoff: Cutoff, right: np.ndarray, candidates: int) -> Iterator[str]:
    share, precision = f"{len(right) / max(candidates, 1):.1%}", cutoff.precision
    does = f"{model.task.wording.does}s {share} of {model.task.wording.what}"
    yield (
        f"Asked for {precision:.0%} precision, it {does} "
        f"({expected_coverage(model, precision):.1%} was expected), and reaches {_share(right)}."
    )
    yield from _missed(precision, right)


def _parents_kept(
    prediction: Prediction, cutoff: Cutoff, sure: Candidates, truth: sparse.csr_array
) -> Iterator[str]:
    right, bare = sure.among(truth), ~prediction.accepted(cutoff)
    yield f"At that precision, the parents that it gives reach {_share(right)}."
    if bare.any():
        alone = bare[sure.texts]
        yield (
            f"Of the {counted(int(bare.sum()), 'text')} with no label, "
            f"{len(set(sure.texts[alone])) / bare.sum():.1%} get a parent."
            + (f" Those parents alone reach {_share(right[alone])}." if alone.any() else "")
        )
        yield from _missed(cutoff.precision, right[alone])


def _missed(precision: float, right: np.ndarray) -> Iterator[str]:
    if len(right) and right.mean() < precision:
        clearly = share_interval(right.sum(), len(right))[1] < precision
        yield (
            f"The {precision:.0%} precision was missed"
            + ("" if clearly else ", though by no more than chance could explain")
            + ". If these rows are a random sample of your pile, set the cutoffs from them with "
            "wordsmooth calibrate. To label more, add rows like them to training."
        )


def _caveats(right: np.ndarray, seen: np.ndarray, out_of_scope: int, unknown: int) -> Iterator[str]:
    if seen.any():
        yield (
            f"{seen.sum():,} of these texts were also in training, which flatters the scores. "
            f"Accuracy on the others: {_share(right[~seen])}. "
            "The model has learned those labels, right or wrong, so it cannot tell which look "
            "mislabelled: use train --suspects for that."
        )
    if out_of_scope:
        yield f"Texts whose label the model never saw, counted as errors: {out_of_scope:,}."
    if unknown:
        yield f"Texts with nothing that the model knows, which get no label: {unknown:,}."


def class_table(
    names: list[str], truth: sparse.csr_array, scores: Agreement, kept: Candidates | None
) -> pd.DataFrame:
    """The worst first. With the labels `kept` at a precision, it adds how often they are right."""
    texts, claimed = (pd.Series(counts, dtype=int) for counts in (scores.actual, scores.claimed))
    table = pd.DataFrame({"class": names, "texts": texts, "predicted": claimed}).assign(
        precision=scores.hits / claimed, recall=scores.hits / texts, F=scores.f_scores
    )
    if kept is not None:
        sure = agreement(truth, kept.marks(truth.shape))
        ends = [
            share_interval(right, of) if of else (np.nan, np.nan)
            for right, of in zip(sure.hits, sure.claimed, strict=True)
        ]
        accepted = pd.Series(sure.claimed, dtype=int)
        table = table.assign(accepted=accepted, reached=sure.hits / accepted)
        table = table.join(pd.DataFrame(ends, columns=["low", "high"]))
    return table[(texts > 0) | (claimed > 0)].sort_values(
        ["F", "texts"], ascending=[True, False], kind="stable"
    )


def confusion(names: list[str], truth: sparse.csr_array, claimed: sparse.csr_array) -> pd.DataFrame:
    """True classes (rows) against claimed ones. A missed one pairs with each in its stead."""
    hits = truth * claimed
    missed, wrong = truth - hits, claimed - hits

    def or_none(marks: sparse.csr_array, other: sparse.csr_array) -> sparse.csr_array:
        none = (marks.sum(axis=1) == 0) & (other.sum(axis=1) > 0)
        return sparse.hstack([marks, sparse.csr_array(none[:, None])], "csr")

    counts = or_none(missed, wrong).T @ or_none(wrong, missed)
    counts = sparse.csr_array(counts + sparse.diags_array(np.append(hits.sum(axis=0), 0)))
    rows, columns = (np.flatnonzero(counts.sum(axis=axis)) for axis in (1, 0))
    shown = np.array([*names, NO_LABEL], object)
    table = counts[rows][:, columns].astype(np.int32).toarray()
    return pd.DataFrame(table, index=shown[rows], columns=shown[columns])
