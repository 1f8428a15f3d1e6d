"""What labels stand for, by their origins. Every measured figure takes its weights from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.origin import SPLIT_ROW, STAND_IN, LabelOrigin


def inclusion_probabilities(rates: np.ndarray, copies: np.ndarray, pile_rows: float) -> np.ndarray:
    """Each distinct text's chance of being drawn, if it is on so many rows of so large a pile.

    The `rates` are scaled until the texts stand for the whole pile. That allows for a sheet left
    half done, and for several sheets together.
    """
    low, high = np.log([1e-12, 1e6])
    for _ in range(60):
        chances = -np.expm1(-copies * rates * np.exp(middle := (low + high) / 2))
        low, high = (middle, high) if np.sum(copies / chances) > pile_rows else (low, middle)
    return chances


def effective_rows(weights: np.ndarray) -> np.ndarray:
    """The weights, scaled to add up to as many equal rows as would give a mean this steady."""
    return weights * weights.sum() / max(weights @ weights, 1e-12)


class Standing(NamedTuple):
    """For each row: the `rows` that it stands for, of which so many are its own `copies`."""

    rows: np.ndarray
    copies: np.ndarray


@dataclass(frozen=True)
class Origins:
    """The origin of each of some labelled rows."""

    each: Sequence[LabelOrigin]

    def take(self, rows: Sequence[int] | np.ndarray) -> "Origins":
        return Origins([self.each[row] for row in rows])

    @cached_property
    def guessed(self) -> np.ndarray:
        return np.array([origin.guessed for origin in self.each], bool)

    @cached_property
    def stand_ins(self) -> np.ndarray:
        return np.array([origin is STAND_IN for origin in self.each], bool)

    @cached_property
    def split(self) -> np.ndarray:
        return np.array([origin is SPLIT_ROW for origin in self.each], bool)

    @cached_property
    def skipped(self) -> np.ndarray:
        return np.array([origin.skipped for origin in self.each], bool)

    @cached_property
    def rates(self) -> np.ndarray:
        return np.array([origin.draw.rate if origin.draw else 1 for origin in self.each], float)

    @cached_property
    def piles(self) -> np.ndarray:
        """The size of the pile that each row was drawn from, or 0 if that is not recorded."""
        return np.array([origin.draw.pile_rows if origin.draw else 0 for origin in self.each], int)

    @property
    def bias(self) -> str:
        """Why some row stands for nothing, if one does."""
        return next((origin.bias for origin in self.each if origin.bias), "")

    def check_one_pile(self) -> None:
        sizes = self.piles[self.piles > 0]
        if len(sizes) and sizes.max() > sizes.min() * defaults.MOST_GROWTH:
            raise InputError(
                f"These sheets were drawn from different piles, of {sizes.min():,} and "
                f"{sizes.max():,} rows. Pass only those of one."
            )

    def standing(self, repeats: np.ndarray | None = None) -> Standing:
        """Drawn rows together stand for their pile. Any other stands for itself, or for nothing.

        `repeats` counts the rows that each stands for, where no draw has recorded its copies.
        """
        copies = np.ones(len(self.each)) if repeats is None else repeats.astype(float)
        drawn = np.flatnonzero(self.piles)
        copies[drawn] = [origin.draw.copies for origin in self.each if origin.draw]
        rows = copies * np.array([not origin.bias for origin in self.each], bool)
        for pile in np.unique(self.piles[drawn]):
            own = drawn[self.piles[drawn] == pile]
            rows[own] /= inclusion_probabilities(self.rates[own], copies[own], pile)
        return Standing(rows, copies)

    def against_new_texts(self) -> tuple[np.ndarray, np.ndarray]:
        """How much each training row stands for new texts, and for more of its own text.

        A drawn text's other copies are no new texts, since the model has learned it. The rows of
        draws count for as much, between them, as that many rows of an ordinary file.
        """
        rows, copies = self.standing()
        learned, drawn = (copies - 1) * (rows > 0), self.piles > 0
        scale = np.where(drawn, drawn.sum() / max(rows[drawn].sum(), 1), 1)
        return scale * (rows - learned), scale * learned
