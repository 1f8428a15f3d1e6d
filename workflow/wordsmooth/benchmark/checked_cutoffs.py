"""How often the cutoffs from 200 checked rows miss their precision, over many sheets."""

from collections.abc import Iterator, Sequence

import numpy as np

from wordsmooth.classifier.checking.calibration import calibrated
from wordsmooth.classifier.checking.drawing import Offered, draw_rows, rates_for_a_precision
from wordsmooth.classifier.checking.sample import checked_sample
from wordsmooth.classifier.checking.thresholds import cutoff_for
from wordsmooth.classifier.model.model import Model
from wordsmooth.sheets.labels.origin import Draw, LabelOrigin
from wordsmooth.sheets.values.groups import Group

PRECISION = 0.9
_ROWS, _DRAWS, _MOST_TEXTS = 200, 200, 6000
# Under --by, three small groups hold these shares of the texts that the model gets right and wrong.
_IN_SMALL_GROUPS = 0.24, 0.08


def checked_trials(
    model: Model, texts: Sequence[str], truth: np.ndarray, rng: np.random.Generator
) -> Iterator[tuple[str, dict[str, float]]]:
    """Each sheet's kind and outcome. The pile is scored once, since calibrating changes no score.

    The outcome is that on the rows that were not checked.
    """
    rows = rng.permutation(len(texts))[:_MOST_TEXTS]
    texts, truth = [texts[row] for row in rows], truth[rows]
    prediction = model.predict(texts, jobs=1)
    right = prediction.best_labels() == truth
    small = rng.random(len(texts)) < np.where(right, *_IN_SMALL_GROUPS)
    sites: list[Group] = [(str(n),) for n in small * rng.integers(1, 4, len(texts))]
    alike, together = np.ones(len(texts)), [()] * len(texts)
    designs = {
        "checked rows": Offered(texts, range(len(texts)), together, alike),
        "checked rows by group": Offered(texts, range(len(texts)), sites, alike),
        "checked rows for a precision": Offered(
            texts, range(len(texts)), together, rates_for_a_precision(model, texts)
        ),
    }
    for case, pile in designs.items():
        for _ in range(_DRAWS):
            drawn, size = draw_rows(
                [pile], min(_ROWS, len(texts) // 2), (), int(rng.integers(2**32))
            )
            draws = [
                LabelOrigin(Draw(d.inclusion_probability, d.copies, len(drawn), size, None, ""))
                for d in drawn
            ]
            labels = [((label, None),) for label in truth[[one.row for one in drawn]].tolist()]
            sheet = checked_sample(model.task, [one.text for one in drawn], labels, draws)
            accepted = prediction.accepted(cutoff_for(calibrated(model, sheet), PRECISION))
            rest = np.delete(np.arange(len(texts)), [one.row for one in drawn])
            accepted, correct = accepted[rest], right[rest]
            reached = float(correct[accepted].mean()) if accepted.any() else np.nan
            yield case, {"precision": reached, "coverage": float(accepted.mean())}
