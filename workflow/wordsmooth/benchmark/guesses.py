"""A machine's labels for a pile, a person's for some of it, and the two together."""

from collections.abc import Iterator

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import ComplementNB
from sklearn.pipeline import make_pipeline

from wordsmooth.benchmark.contender import BenchmarkSet
from wordsmooth.classifier.estimator import ShortTextClassifier
from wordsmooth.classifier.model.model import Model

_MOST_GUESSED, _TRUE_LABELS = 4000, 200
# The machine is naive Bayes on words, from at most so many other training texts.
_MACHINES = {"poor": 100, "good": 20_000}


def guessed_models(data: BenchmarkSet, rng: np.random.Generator) -> Iterator[tuple[str, Model]]:
    """Each case, with its model."""
    rows, truth = rng.permutation(len(data.train_truth)), data.train_truth
    pile, others = np.split(rows, [min(_MOST_GUESSED, len(rows) // 2)])
    texts, own = [data.train_texts[row] for row in pile], min(_TRUE_LABELS, len(pile) // 2)

    def fitted(labels: np.ndarray, guessed: np.ndarray | bool) -> Model:
        model = ShortTextClassifier(n_jobs=1)
        return model.fit(texts[: len(labels)], labels, guessed=guessed).model_

    yield "true labels alone", fitted(truth[pile[:own]], False)
    for name, most in _MACHINES.items():
        machine = make_pipeline(TfidfVectorizer(), ComplementNB())
        machine.fit([data.train_texts[row] for row in others[:most]], truth[others[:most]])
        labels, guessed = machine.predict(texts), np.arange(len(pile)) >= own
        yield f"{name} guesses alone", fitted(labels, True)
        yield (
            f"{name} guesses and true labels",
            fitted(np.where(guessed, labels, truth[pile]), guessed),
        )
