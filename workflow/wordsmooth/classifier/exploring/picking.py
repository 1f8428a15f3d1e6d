"""Choose the rows most worth labelling: a typical one for each part of the pile that has none."""

from collections.abc import Sequence

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.exploring.clusters import closeness_to_centre, k_means
from wordsmooth.classifier.exploring.sample import Settings, sample_of
from wordsmooth.classifier.model.model import Model
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.copies import is_no_answer
from wordsmooth.text.fingerprints import fingerprints


def pick_rows(
    texts: Sequence[str],
    count: int,
    labelled: Sequence[str],
    model: Model | None,
    settings: Settings,
) -> tuple[np.ndarray, list[str]]:
    """Up to `count` rows, the most useful first; and any notices.

    None has a text that is among the `labelled`, or that the `model` was trained on.
    """
    if not 1 <= count <= defaults.MOST_ROWS_TO_PICK:
        raise InputError(f"It can pick 1 to {defaults.MOST_ROWS_TO_PICK:,} rows, not {count:,}.")
    sample = sample_of(texts, np.array([not is_no_answer(t) for t in texts], bool), settings)
    shown = [texts[row] for row in sample.rows]
    done, doubt = np.isin(fingerprints(shown), fingerprints(labelled)), np.ones(len(shown))
    if model:
        prediction = model.predict(shown, jobs=settings.jobs)
        done |= prediction.seen
        doubt = 1 + defaults.WORTH_OF_A_SURE_TEXT - model.task.certainty(prediction.probabilities)
    if done.all():
        raise InputError("Every text is labelled already.")

    parts = count + min(int(done.sum()), defaults.MOST_PARTS_PER_PICK * count)
    clusters = k_means(sample.smoothed, min(parts, len(shown)), settings.seed)
    closeness = closeness_to_centre(sample.smoothed, clusters)
    # A cluster's best text comes first, and the next ones are worth ever less.
    order = np.lexsort((-closeness, ~done, clusters))
    ahead = np.empty(len(order))
    ahead[order] = np.arange(len(order)) - clusters[order].searchsorted(clusters[order])
    worth = np.bincount(clusters, doubt)[clusters] / (1 + ahead) ** defaults.CROWDING
    best = np.argsort(-worth, kind="stable")
    return sample.rows[best[~done[best]][:count]], sample.notices
