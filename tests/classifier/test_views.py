import gc

import numpy as np
import pytest

from made_up import TICKETS
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.model.columns import suggestion_columns
from wordsmooth.classifier.model.prediction import Cutoff, Decision, Prediction
from wordsmooth.classifier.tasks.single_label import SingleLabel
from wordsmooth.classifier.training import ensemble
from wordsmooth.classifier.views.view import View, per_class


class Centroid(View):
    """The example in docs/architecture.md."""

    name = "centroid"

    def fit(self, fold):
        design, classes = self.features.words.design, self.features.classes
        weights = design.zero_weights(classes)
        per_class(design.terms, fold).toarray(out=weights[: design.term_count])
        return weights


@pytest.mark.parametrize("vote", [0, 1])
def test_a_view_is_one_class_and_one_entry_in_whichever_team(monkeypatch, vote):
    monkeypatch.setattr(Centroid, "vote", vote)
    monkeypatch.setattr(ensemble, "VIEWS", [Centroid])
    model = ShortTextClassifier().fit(*zip(*TICKETS, strict=True))
    assert list(model.predict(["printer", "password"])) == ["hardware", "account"]


def test_a_prediction_says_why_a_text_gets_no_label():
    probabilities = np.array([[0.1, 0.9], [0.6, 0.4], [0.9, 0.1], [0.95, 0.05]])
    prediction = Prediction(
        task=SingleLabel(["a", "b"]),
        probabilities=probabilities,
        known=np.array([True, True, True, False]),
        closeness=np.array([1, 1, 0.5, 1]),
        duplicate=np.zeros(4, bool),
        unchecked=np.zeros(4, bool),
        seen=np.zeros(4, bool),
        familiar_from=0.5,
    )
    cutoff = Cutoff(acceptance=0.8, precision=0.9)
    assert list(prediction.best_labels()) == ["b", "a", "a", "a"]
    assert list(prediction.answers(prediction.labels(None))) == ["b", "a", "a", None]
    assert list(prediction.answers(prediction.labels(cutoff))) == ["b", None, None, None]
    assert list(prediction.decisions(cutoff)) == list(Decision)[:4]
    suggested = [list(column.cells) for column in suggestion_columns(prediction, 2)[::2]]
    assert suggested == [["b", "a", "a", None], ["a", "b", "b", None]]


def test_a_fit_frees_its_views_without_waiting_for_the_garbage_collector():
    gc.collect()
    gc.disable()
    try:
        ShortTextClassifier().fit(*zip(*TICKETS, strict=True))
        assert [kept for kept in gc.get_objects() if issubclass(type(kept), View)] == []
    finally:
        gc.enable()
