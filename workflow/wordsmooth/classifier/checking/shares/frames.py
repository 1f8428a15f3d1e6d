"""Which groups of a pile the checked rows were drawn from, and how much of those each stands for.

A sheet that was drawn from one wave of a survey says nothing of a wave that was added later.
"""

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.checking.shares.pile import Pile, Subpile
from wordsmooth.classifier.data.origins import Origins, inclusion_probabilities
from wordsmooth.runtime.errors import InputError


def stand_for(pile: Pile, origins: Origins) -> tuple[list[np.ndarray], np.ndarray]:
    """The unchecked weight that each checked text stands for: in each group, and in all."""
    parts, whole = list(pile.groups.values()), np.zeros(len(origins.each))
    by_group = [np.zeros(len(whole)) for _ in parts]
    frames, frame_of = np.unique(_could_be_drawn(pile, origins), axis=0, return_inverse=True)
    for number, drawn in enumerate(frames):
        members = np.flatnonzero(frame_of == number).tolist()
        own = [parts[n] for n in members]
        copies, odds = np.sum([part.checked[0] for part in own], axis=0), np.zeros(len(whole))
        if (used := drawn & (copies > 0)).any():
            rows = sum(part.open_rows for part in own)
            chances = inclusion_probabilities(origins.rates[used], copies[used], rows)
            odds[used] = 1 / chances - 1 + 1e-9
        for n in members:
            by_group[n] = _spread([parts[n]], odds) / parts[n].weight
        # Where each group has checked rows, the total is their sum, however the rows were spread.
        if all(by_group[n].any() or not parts[n].open_rows for n in members):
            whole += np.sum([by_group[n] * parts[n].weight for n in members], axis=0)
        else:
            whole += _spread(own, odds)
    return by_group, whole / pile.whole.weight


def _spread(parts: list[Subpile], odds: np.ndarray) -> np.ndarray:
    """Share out the unchecked weight of `parts`. `odds` are against each text's being drawn."""
    amounts = odds * np.sum([part.weight * part.checked[1] for part in parts], axis=0)
    return (
        amounts * sum(part.weight * part.unchecked for part in parts) / max(amounts.sum(), 1e-300)
    )


def _could_be_drawn(pile: Pile, origins: Origins) -> np.ndarray:
    """Whether each checked text's draw took in each group: shape (groups, checked texts).

    A draw from a smaller pile than this took in the groups that alone have one of its texts.
    """
    rows = np.array([part.open_rows for part in pile.groups.values()])
    present = np.array([part.checked[0] > 0 for part in pile.groups.values()])
    alone, taken_in = present & (present.sum(axis=0) == 1), np.ones_like(present)
    sheets = [(o.draw.sheet, o.draw.pile_rows) if o.draw else None for o in origins.each]
    for name, size in filter(None, dict.fromkeys(sheets)):
        if rows.sum() > (most := size * defaults.MOST_GROWTH):
            own = np.array([sheet == (name, size) for sheet in sheets])
            proven = alone[:, own].any(axis=1)
            if rows[proven].sum() > most:
                raise InputError(
                    f"The checked rows were drawn from another pile, of {size:,} rows, and this "
                    f"one has {rows[proven].sum():,}. If it has a new wave, name that column with "
                    "--by, and pass any --coded that review had. Otherwise draw rows from this one "
                    "with wordsmooth review."
                )
            taken_in[np.ix_(~proven, own)] = False
    return taken_in
