"""How close the estimated shares come, and how often their intervals hold the truth."""

import numpy as np
import pandas as pd

from wordsmooth.benchmark.contender import BenchmarkSet
from wordsmooth.classifier.data.checked import CheckedSample, matched
from wordsmooth.classifier.data.pile import sampled_pile
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.trust.shares import estimate_shares
from wordsmooth.stats.shares import powered_shares

_CHECKED_ROWS = 300
_DRAWS = 200
_MOST_TEXTS = 6000


def _estimated(model: Model, texts: list[str], checked: CheckedSample | None) -> pd.DataFrame:
    pile = sampled_pile((("", text) for text in texts), model, checked)
    return estimate_shares(model, pile, checked).table


def _holds(table: pd.DataFrame, truth: np.ndarray) -> float:
    return float(np.mean((table.low <= truth + 1e-9) & (truth - 1e-9 <= table.high)))


def share_trials(model: Model, data: BenchmarkSet, seed: int) -> dict[str, float]:
    """Means over many draws, on the test texts of the model's classes."""
    rng, classes = np.random.default_rng(seed), model.task.labels
    rows = rng.permutation(np.flatnonzero(np.isin(data.test_truth, classes)))[:_MOST_TEXTS]
    texts, labels = np.array(data.test_texts, object)[rows], data.test_truth[rows]
    truth = labels[:, None] == classes
    counted = model.predict(texts.tolist()).guesses()[:, None] == classes

    def with_checked_rows() -> dict[str, float]:
        drawn = rng.permutation(len(texts))[: min(_CHECKED_ROWS, len(texts) // 2)]
        answers = [((label, None),) for label in labels[drawn].tolist()]
        checked = matched(model.task, texts[drawn].tolist(), answers).distinct()
        table, nothing = _estimated(model, texts.tolist(), checked), np.zeros(truth.shape)
        alone = powered_shares(
            truth[drawn],
            nothing[drawn],
            nothing,
            len(texts),
            np.ones(len(drawn)),
            np.full(len(drawn), len(drawn) / len(texts)),
        )
        return {
            "checked_holds": _holds(table, truth.mean(axis=0)),
            "checked_width": (table.high - table.low).mean(),
            "width_without_model": (alone.high - alone.low).mean(),
        }

    def with_redrawn_shares() -> dict[str, float]:
        kept = rng.dirichlet(np.ones(len(classes)))
        drawn = rng.random(len(texts)) < truth @ (kept / kept.max())
        table, actual = _estimated(model, texts[drawn].tolist(), None), truth[drawn].mean(axis=0)
        return {
            "unchecked_holds": _holds(table, actual),
            "unchecked_error": np.abs(table.share - actual).mean(),
            "counting_error": np.abs(counted[drawn].mean(axis=0) - actual).mean(),
        }

    draws = pd.DataFrame(with_checked_rows() | with_redrawn_shares() for _ in range(_DRAWS))
    return draws.mean().to_dict()
