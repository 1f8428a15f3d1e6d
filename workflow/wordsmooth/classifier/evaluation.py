"""Score a trained model against known labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from wordsmooth.classifier.checked import Checked
from wordsmooth.classifier.class_tables import NO_LABEL, class_table, confusion
from wordsmooth.classifier.model.claims import Claims
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.precision import Cutoff, precision_curve
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.suspects import likely_mislabelled
from wordsmooth.matrices import marked, row_columns
from wordsmooth.sheets.labels import JOINER
from wordsmooth.stats.metrics import Agreement, agreement
from wordsmooth.stats.significance import share_interval
from wordsmooth.text.phrases import counted, percent_range

_LISTED = 20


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
    several: bool


def evaluate(
    model: Model,
    checked: Checked,
    places: Sequence[str],
    precision: float | None,
    top: int | None = None,
) -> Evaluation:
    """A label that is missing, or that the model lacks, counts as an error."""
    prediction, truth, targets = model.predict(checked.texts), checked.marks, checked.targets
    cutoff = None if precision is None else model.cutoff(precision, prediction)
    claims = prediction.labels(None)
    claimed = claims.marks(truth.shape)
    scores, seen = agreement(truth, claimed), model.has_seen(checked.texts)
    findings = [f"Accuracy on {len(prediction):,} texts: {_scores(scores, targets.several)}"]
    if top:
        findings.append(_top(prediction, truth, top))
    kept = prediction.labels(cutoff) if cutoff else None
    if cutoff and kept is not None:
        findings += _kept(model, cutoff, kept.among(truth), len(prediction.claims.texts))
    parents = None
    if (above := checked.parent_marks) is not None:
        by_parent = agreement(above, prediction.parents(None).marks(above.shape))
        findings.append(f"Accuracy of the parents: {_scores(by_parent, targets.several)}")
        sure = prediction.parents(cutoff) if cutoff else None
        parents = class_table(targets.upper.names, above, by_parent, sure)
        if cutoff and sure is not None:
            findings += _parents_kept(prediction, cutoff, sure, above)
    strangers = truth[:, len(model.classes) :].sum(axis=1) > 0
    findings += _caveats(scores.right, seen, int(strangers.sum()), int(np.sum(~prediction.known)))

    def listing(rows: Sequence[int], confidence: Sequence[float]) -> pd.DataFrame:
        def named(marks: sparse.csr_array, row: int) -> str:
            return JOINER.join(targets.names[code] for code in row_columns(marks, row)) or NO_LABEL

        cells = [(places[r], checked.texts[r], named(truth, r), named(claimed, r)) for r in rows]
        table = pd.DataFrame(cells, columns=["where", "text", "label", "prediction"])
        return table.assign(confidence=np.array(confidence, float))

    # Confident disagreements are likelier the label's fault; the rest are likelier the model's.
    fair, rates = (
        np.flatnonzero(prediction.known & ~seen & ~strangers),
        np.divide(model.sizes, model.rows),
    )
    doubted = likely_mislabelled(
        prediction.probabilities[fair], truth[fair, : len(rates)], rates, targets.several
    )
    suspects = {
        fair[s.row]: s.confidence
        for s in doubted
        if s.confidence > 0.9 and not scores.right[fair[s.row]]
    }
    suspects = dict(list(suspects.items())[:_LISTED])
    wrong, surest = claims.take(~claims.among(truth)), np.zeros(len(prediction))
    np.maximum.at(surest, wrong.texts, wrong.confidence)
    errors = np.setdiff1d(np.flatnonzero(~scores.right), list(suspects))
    errors = errors[np.argsort(-surest[errors], kind="stable")[:_LISTED]]
    curve = precision_curve(claims.confidence, claims.among(truth))
    coverage = curve.accepted / max(len(prediction.claims.texts), 1)
    return Evaluation(
        findings=findings,
        classes=class_table(targets.names, truth, scores, kept),
        parents=parents,
        confusion=confusion(targets.names, truth, claimed),
        curve=pd.DataFrame({"coverage": coverage, "precision": curve.right / curve.accepted}),
        worst=listing(errors.tolist(), surest[errors].tolist()),
        suspects=listing(list(suspects), list(suspects.values())),
        seen=int(seen.sum()),
        several=targets.several,
    )


def _scores(scores: Agreement, several: bool) -> str:
    micro = f", counting only wholly right sets. Micro-F: {scores.micro_f:.3f}" if several else ""
    return f"{_share(scores.right)}{micro}. Macro-F: {np.nanmean(scores.f_scores):.3f}."


def _top(prediction: Prediction, truth: sparse.csr_array, top: int) -> str:
    rows = np.flatnonzero(prediction.known)
    ranked = prediction.ranking(top)[rows]
    among = marked(rows.repeat(ranked.shape[1]), ranked.ravel(), truth.shape) * truth
    measure = "recall" if prediction.targets.several else "accuracy"
    return f"Top-{top} {measure}: {Share(among.nnz, truth.nnz)}."


def _kept(model: Model, cutoff: Cutoff, right: np.ndarray, claims: int) -> Iterator[str]:
    share, precision = f"{len(right) / max(claims, 1):.1%}", cutoff.precision
    does = (
        f"keeps {share} of its labels" if model.targets.several else f"labels {share} of the texts"
    )
    yield (
        f"Asked for {precision:.0%} precision, it {does} ({model.coverage(precision):.1%} was "
        f"expected), and reaches {_share(right)}."
    )
    yield from _missed(precision, right)


def _parents_kept(
    prediction: Prediction, cutoff: Cutoff, sure: Claims, truth: sparse.csr_array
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


def _caveats(right: np.ndarray, seen: np.ndarray, strangers: int, unknown: int) -> Iterator[str]:
    if seen.any():
        yield (
            f"{seen.sum():,} of these texts were also in training, which flatters the scores. "
            f"Accuracy on the others: {_share(right[~seen])}. "
            "The model has learned those labels, right or wrong, so it cannot tell which look "
            "mislabelled: use train --suspects for that."
        )
    if strangers:
        yield f"Texts whose label the model never saw, counted as errors: {strangers:,}."
    if unknown:
        yield f"Texts with nothing that the model knows, which get no label: {unknown:,}."
