"""Score a trained model against known labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordsmooth.classifier.checked import label_codes
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.precision import precision_curve
from wordsmooth.classifier.suspects import likely_mislabelled
from wordsmooth.stats.metrics import f_scores
from wordsmooth.stats.significance import share_interval
from wordsmooth.text.phrases import percent_range

NO_LABEL = "(no label)"
_LISTED = 20


class Share(NamedTuple):
    right: int
    of: int

    def __str__(self) -> str:
        if not self.of:
            return "not measured, for want of texts"
        low, high = share_interval(self.right, self.of)
        return f"{self.right / self.of:.1%} (95% interval {percent_range(low, high, 1)})"


@dataclass(frozen=True)
class Evaluation:
    """`findings` are sentences, and `classes` has the worst first.

    `confusion` counts true labels (rows) against predicted ones.
    `seen` texts were in training, and so could not be checked for wrong labels.
    """

    findings: list[str]
    classes: pd.DataFrame
    confusion: pd.DataFrame
    curve: pd.DataFrame
    worst: pd.DataFrame
    suspects: pd.DataFrame
    seen: int


def evaluate(
    model: Model,
    texts: Sequence[str],
    labels: Sequence[str],
    places: Sequence[str],
    precision: float | None,
    top: int | None = None,
) -> Evaluation:
    """A text that gets no label, or has a label that the model lacks, counts as an error."""
    names, truth = label_codes(model.classes, labels)
    prediction = model.predict(texts)
    predicted = np.where(prediction.accepted(None), prediction.best, len(names))
    confidence, right = prediction.confidence * prediction.known, predicted == truth
    classes = _class_table(names, truth, predicted)
    findings = [
        f"Accuracy on {len(texts):,} texts: {Share(int(right.sum()), len(right))}. "
        f"Macro-F: {classes.F.mean():.3f}."
    ]
    if top:
        among = (prediction.ranking(top) == truth[:, None]).any(axis=1) & prediction.known
        findings.append(f"Top-{top} accuracy: {Share(int(among.sum()), len(among))}.")
    if precision is not None:
        cutoff = model.cutoff(precision, prediction)
        accepted = prediction.accepted(cutoff)
        findings.append(
            f"Asked for {precision:.0%} precision, it labels {accepted.mean():.1%} of the texts "
            f"({model.coverage(precision):.1%} was expected), and reaches "
            f"{Share(int(right[accepted].sum()), int(accepted.sum()))}."
        )
        if accepted.any() and right[accepted].mean() < precision:
            findings.append(_missed(precision, right[accepted]))
        classes = classes.join(_reached(len(names), predicted[accepted], right[accepted]))
    if (seen := model.has_seen(texts)).any():
        findings.append(
            f"{seen.sum():,} of these texts were also in training, which flatters the scores. "
            f"Accuracy on the others: {Share(int(right[~seen].sum()), int(np.sum(~seen)))}. "
            "The model has learned those labels, right or wrong, so it cannot tell which look "
            "mislabelled: use train --suspects for that."
        )
    if strangers := int(np.sum(truth >= len(model.classes))):
        findings.append(f"Texts whose label the model never saw, counted as errors: {strangers:,}.")
    if unknown := int(np.sum(~prediction.known)):
        findings.append(f"Texts with nothing that the model knows, counted as errors: {unknown:,}.")

    shown = np.array([*names, NO_LABEL], dtype=object)
    rows = pd.DataFrame(
        {
            "where": places,
            "text": texts,
            "label": shown[truth],
            "prediction": shown[predicted],
            "confidence": confidence,
        }
    )
    # Confident disagreements are likelier the label's fault; the rest are likelier the model's.
    fair = np.flatnonzero(prediction.known & ~seen & (truth < len(model.classes)))
    doubted = likely_mislabelled(prediction.probabilities[fair], truth[fair], np.array(model.sizes))
    suspects = [fair[suspect.row] for suspect in doubted if suspect.confidence > 0.9][:_LISTED]
    curve = precision_curve(confidence, right)
    return Evaluation(
        findings,
        classes[(classes.texts > 0) | (classes.predicted > 0)].sort_values(
            ["F", "texts"], ascending=[True, False], kind="stable"
        ),
        pd.crosstab(rows.label, rows.prediction),
        pd.DataFrame(
            {"coverage": curve.accepted / len(texts), "precision": curve.right / curve.accepted}
        ),
        rows[~right]
        .drop(suspects)
        .sort_values("confidence", ascending=False, kind="stable")[:_LISTED],
        rows.iloc[suspects],
        int(seen.sum()),
    )


def _missed(precision: float, right: np.ndarray) -> str:
    clearly = share_interval(right.sum(), len(right))[1] < precision
    return (
        f"The {precision:.0%} precision was missed"
        + ("" if clearly else ", though by no more than chance could explain")
        + ". If these rows are a random sample of your pile, set the cutoffs from them with "
        "wordsmooth calibrate. To label more, add rows like them to training."
    )


def _class_table(names: list[str], truth: np.ndarray, predicted: np.ndarray) -> pd.DataFrame:
    def per_class(codes: np.ndarray) -> pd.Series:
        return pd.Series(np.bincount(codes, minlength=len(names) + 1)[:-1])

    texts, claimed, right = (
        per_class(truth),
        per_class(predicted),
        per_class(truth[truth == predicted]),
    )
    return pd.DataFrame(
        {
            "class": names,
            "texts": texts,
            "predicted": claimed,
            "precision": right / claimed,
            "recall": right / texts,
            "F": f_scores(truth, predicted, len(names) + 1)[:-1],
        }
    )


def _reached(classes: int, predicted: np.ndarray, right: np.ndarray) -> pd.DataFrame:
    """Among the accepted labels: how many each class got, and how often they were right."""
    labelled, good = (
        np.bincount(codes, minlength=classes) for codes in (predicted, predicted[right])
    )
    ends = [
        share_interval(a, b) if b else (np.nan, np.nan) for a, b in zip(good, labelled, strict=True)
    ]
    table = pd.DataFrame({"accepted": labelled, "reached": pd.Series(good) / labelled})
    return table.join(pd.DataFrame(ends, columns=["low", "high"]))
