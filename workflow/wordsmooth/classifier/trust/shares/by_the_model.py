"""Shares that rest on the model alone, and so on the pile's being like its training texts."""

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.pile import Part, Pile
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.trust.shares.measured import (
    Measured,
    columns_of,
    for_a_population,
    of_the_pile,
    weighted_sum,
)
from wordsmooth.classifier.trust.shares.shift import likeliest_shares, shifted
from wordsmooth.stats.shares import Interval, Noise, Z, separation, wilson

_HOW_TO_CHECK = "fill in a sheet from wordsmooth review, and pass it as --checked."


def by_the_model(
    model: Model, pile: Pile, prediction: Prediction, findings: list[str]
) -> list[Measured]:
    """For each group, and then for the whole."""
    drop = _drop(model, prediction)
    if drop is None:
        why = (
            "This pile is unlike the training texts" if model.estimate else "This model is untested"
        )
        findings.append(
            f"{why}, so these are plain counts of its labels, with no intervals, and they can be "
            f"far off. For true shares, {_HOW_TO_CHECK}"
        )
        return _counted(pile, prediction)
    findings.append(
        "They are the model's estimates, corrected for its bias, and assume that each label's "
        f"texts are like its training texts. For intervals that hold in any case, {_HOW_TO_CHECK}"
    )
    return _Adjustment(model, pile, prediction, drop).measured()


def _drop(model: Model, prediction: Prediction) -> float | None:
    """How much lower the pile's acceptance scores are than held-out ones; None if it is unlike."""
    if not model.estimate:
        return None
    new = ~prediction.seen
    far = ((prediction.closeness < 1) | ~prediction.known)[new]
    most = np.array(defaults.MOST_FAR_TEXTS)
    if len(far) and far.mean() > most + wilson(most, 1 / len(far))[1]:
        return None
    scores = prediction.candidates.acceptance[prediction.judged]
    if model.estimate.acceptance is None or len(scores) < defaults.FEWEST_TEXTS_TO_JUDGE:
        return 0.0
    drop = model.estimate.acceptance - float(scores.mean())
    noise = scores.std() * np.sqrt(1 / len(scores) + 1 / model.estimate.texts)
    return None if drop > defaults.MOST_DROP + noise else max(drop, 0)


def _counted(pile: Pile, prediction: Prediction) -> list[Measured]:
    task = prediction.task
    marks = prediction.labels(None).marks(prediction.probabilities.shape)
    levels = [marks, task.parent_marks(marks)] if task.parents else [marks]

    def measured(part: Part) -> Measured:
        weights = part.weights * (task.multilabel | prediction.known[part.texts])
        share = np.hstack([weights @ level[part.texts] for level in levels])
        share = share / weights.sum() if weights.any() else share
        untold = Interval(share, np.nan * share, np.nan * share)
        return Measured(untold, untold, share, (Noise(untold.below, untold.below),))

    return list(map(measured, [*pile.groups.values(), pile.whole]))


class _Adjustment:
    """Copies are one piece of evidence. Frequent duplicates keep their probabilities, and a text
    with nothing known follows the others."""

    def __init__(self, model: Model, pile: Pile, prediction: Prediction, drop: float) -> None:
        task = self.task = model.task
        self.pile, self.drop, self.assumed = pile, drop, np.array(model.assumed)
        self.held_out = model.estimate.texts if model.estimate else 0
        self.probabilities = columns_of(prediction, task)[:, : len(self.assumed)]
        self.known, self.free = prediction.known, prediction.known & ~prediction.duplicate
        rates = np.divide([model.sizes], model.rows)
        self.rates = (
            np.append(rates, task.parent_probabilities(rates)) if task.parents else rates[0]
        )
        self.usual = self.rates[: len(self.assumed)]
        self.overall = self._likeliest(pile.whole, self.usual, self.held_out)
        self.posteriors = self._posteriors(pile.whole, self.overall)
        self.told = separation(self.posteriors)
        self.unadjusted = self._posteriors(pile.whole, self.usual)

    def measured(self) -> list[Measured]:
        whole = self._measured(self.pile.whole, self.posteriors)
        if len(self.pile.groups) == 1:
            return [whole, whole]
        return [
            self._measured(part, self._posteriors(part, self._likeliest(part, self.overall)))
            for part in self.pile.groups.values()
        ] + [whole]

    def _likeliest(self, part: Part, usual: np.ndarray, held_out: float = np.inf) -> np.ndarray:
        rows = part.texts[self.free[part.texts]]
        return likeliest_shares(self.task, self.probabilities[rows], self.assumed, usual, held_out)

    def _posteriors(self, part: Part, shares: np.ndarray) -> np.ndarray:
        found, free = self.probabilities[part.texts], self.free[part.texts]
        found[free] = shifted(self.task, found[free], self.assumed, shares)
        found[~self.known[part.texts]] = shares / (1 if self.task.multilabel else shares.sum())
        if len(shares) < len(self.rates):
            return np.hstack([found, self.task.parent_probabilities(found)])
        return found

    def _measured(self, part: Part, posteriors: np.ndarray) -> Measured:
        found = self._interval(part, posteriors)
        by_squares = weighted_sum(part.squares / part.squares.sum(), posteriors)
        # The mean probability at the whole pile's shares has the same bias in every group.
        signals, squares = self.posteriors[part.texts] / self.told.astype(np.float32), part.squares
        signal = weighted_sum(part.weights, signals)
        variance = weighted_sum(squares / squares.sum(), (signals - signal.astype(np.float32)) ** 2)
        noise = Noise(variance, np.full(len(signal), squares.sum() + part.unread))
        return Measured(found, for_a_population(found, part, by_squares)[0], signal, (noise,))

    def _interval(self, part: Part, posteriors: np.ndarray) -> Interval:
        """The less a column's rows are told from the others, the more a chance error is magnified:
        in the pile, and in the held-out rows that calibrated the probabilities."""
        found, told = of_the_pile(part, posteriors), self.told
        share = found.share.clip(1e-6, 1 - 1e-6)
        positives, binomial = self.rates * self.held_out + 0.5, share * (1 - share)
        by_training = share**2 / positives + binomial / self.held_out
        variance = (1 - told) / told * (binomial / len(part.texts) * (1 - told) + by_training)
        factor = defaults.MISCALIBRATION * variance / binomial
        # Each text's own label is a draw at its probability, which all of its copies share.
        by_labels = weighted_sum(part.weights**2, posteriors * (1 - posteriors)).clip(0)
        adjustment = found.share - weighted_sum(part.weights, self.unadjusted[part.texts])
        doubt = (defaults.DOUBT_OF_AN_ADJUSTMENT * adjustment) ** 2
        doubt += (defaults.DOUBT_PER_DROP * self.drop) ** 2 * binomial
        doubt += (defaults.BIAS_BY_DRIFT * binomial * (1 - told)) ** 2
        reach = Z * np.sqrt(by_labels + doubt)
        found = found.widened(*wilson(share, factor)).widened(reach, reach)
        # One common text can decide a share, and its label is right or wrong as a whole.
        common = np.argsort(-part.weights)[: defaults.FEWEST_TEXTS_TO_JUDGE]
        weights, chances = part.weights[common, None], posteriors[common]
        down, up = (
            np.max(weights * gap * (1 - gap > defaults.UNLIKELY_LABEL), axis=0)
            for gap in (chances, 1 - chances)
        )
        return found.widened(down, up)
