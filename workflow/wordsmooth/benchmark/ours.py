"""The classifier as a contender, with the ablation of its views."""

from pathlib import Path

import numpy as np

from wordsmooth.benchmark.contender import BenchmarkSet, Contender, ContenderSettings
from wordsmooth.classifier.model.file import save_model
from wordsmooth.classifier.training.examples import checked_examples
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.classifier.training.validation import Validation
from wordsmooth.text.copies import copy_ids


class Wordsmooth(Contender):
    uses_encoder = False

    def fit(self, texts: list[str], truth: np.ndarray, unlabelled: list[str]) -> None:
        encoder = self.settings.encoder if self.uses_encoder else None
        settings = TrainingSettings(encoder, self.settings.seed, jobs=1)
        self.trained = train(checked_examples(texts, truth, unlabelled), settings)
        self.texts, self.curve = texts, self.trained.model.curve

    def predict(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        prediction = self.trained.model.predict(texts, jobs=1)
        return prediction.guesses(), prediction.confidence

    def save(self, path: Path) -> None:
        save_model(self.trained.model, path)

    def ablation(self) -> list[dict[str, object]]:
        """The accuracy lost without each view, on the training set's own folds."""
        whole, copies = self.trained.validation, copy_ids(self.texts)

        def accuracy(validation: Validation) -> float:
            best = validation.probabilities(copies, self.settings.seed).argmax(axis=1)
            return float(np.mean(best == whole.held.truth))

        rows: list[dict[str, object]] = []
        with_all = accuracy(whole)
        for view, name in enumerate(whole.names):
            worth = with_all - accuracy(whole.without(view))
            rows.append({"view": name, "worth": worth, "seconds": float(whole.seconds[view])})
        return rows


class WordsmoothWithEncoder(Wordsmooth):
    uses_encoder = True


OURS: dict[str, type[Contender]] = {
    "wordsmooth": Wordsmooth,
    "wordsmooth_encoder": WordsmoothWithEncoder,
}


def unseen_class(
    data: BenchmarkSet, precisions: list[float], settings: ContenderSettings
) -> list[dict[str, float]]:
    """Train without the class of middling size, and see how many of its texts get a label."""
    classes, sizes = np.unique(data.train_truth, return_counts=True)
    if len(classes) < 3:
        return []
    hidden = classes[np.argsort(sizes, kind="stable")[len(sizes) // 2]]
    kept, strangers = np.flatnonzero(data.train_truth != hidden), data.test_truth == hidden
    contender = Wordsmooth(settings)
    contender.fit([data.train_texts[row] for row in kept], data.train_truth[kept], [])
    model = contender.trained.model
    prediction = model.predict(data.test_texts)
    return [
        {
            "precision": precision,
            "known_labelled": float(accepted[~strangers].mean()),
            "unseen_labelled": float(accepted[strangers].mean()),
        }
        for precision in precisions
        for accepted in [prediction.accepted(model.curve.cutoff(precision))]
    ]
