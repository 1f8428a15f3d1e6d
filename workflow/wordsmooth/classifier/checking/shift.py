"""Judge a pile without labels: covariate shift, out-of-scope texts, and small-sample caution.

A `tally` is how many of the pile's texts pass each cutoff of a held-out curve, and then their
count. Errors are given for each cutoff, as a share of what it accepts.
"""

import numpy as np

from wordsmooth.classifier.model.thresholds import PrecisionCurve

# This many held-out rows' worth of out-of-scope texts may pass unnoticed.
UNNOTICED_ROWS = 12


# The standard errors by which fewer of a pile must pass some cutoff. Many cutoffs are tried.
EVIDENCE_OF_CHANGE = 3.0
# A pile of fewer texts shows nothing.
FEWEST_TEXTS_TO_JUDGE = 10


def is_clear(curve: PrecisionCurve, tally: np.ndarray) -> bool:
    """Whether clearly fewer of the pile's texts pass some cutoff than held-out texts did."""
    if tally[-1] < FEWEST_TEXTS_TO_JUDGE or not len(curve.accepted):
        return False
    ours, theirs = curve.accepted[-1], tally[-1]
    # Near 0 and 1 the formula has no error, and one odd text in a small pile would count.
    both = ((curve.accepted + tally[:-1]) / (ours + theirs)).clip(0.1, 0.9)
    error = np.sqrt(both * (1 - both) * (1 / ours + 1 / theirs))
    shortfall = curve.accepted / ours - tally[:-1] / theirs
    return bool(np.any(shortfall > EVIDENCE_OF_CHANGE * error))


# A cutoff that passes a smaller share of the held-out texts has too few to compare.
LEAST_SHARE_TO_COMPARE = 0.4
# Covariate shift thins the surest texts most, so only cutoffs that pass this share size a change.
LEAST_SHARE_TO_SIZE = 0.6
# Where this much of a pile is in scope, each text of the excess stands for so many errors. A small
# shortfall is only covariate shift. Of a large one, half passes even the strictest cutoff unseen.
IN_SCOPE, ERRORS_PER_EXCESS = (0.85, 0.95), (2.0, 0.0)
# Much of a shortfall is covariate shift, so it passes this often against texts of a hidden class.
OUT_OF_SCOPE_PASSING = 0.5


def further_errors(curve: PrecisionCurve, tally: np.ndarray) -> np.ndarray:
    """The errors that the out-of-scope texts of a shifted pile add.

    Texts in scope pass a cutoff as often as held-out ones do. So their share is at most the
    smallest ratio of the pile's pass rate to the held-out one, and whatever else passes is an
    excess.
    """
    held = curve.accepted / curve.accepted[-1]
    ratio = tally[:-1] / tally[-1] / held
    size = ratio[held >= LEAST_SHARE_TO_SIZE].min()
    errors = np.interp(size, IN_SCOPE, ERRORS_PER_EXCESS)
    if not errors:
        return np.zeros(len(held))
    in_scope = float(ratio[held >= LEAST_SHARE_TO_COMPARE].min())
    wrong = (errors * (1 - in_scope / np.maximum(ratio, 1e-9))).clip(0, 1)
    if curve.out_of_scope is None:
        return wrong
    # Some pass even where there is no excess to see.
    rates = np.minimum(OUT_OF_SCOPE_PASSING * curve.out_of_scope, held)
    rates += UNNOTICED_ROWS / curve.accepted[-1]
    return np.maximum(wrong, _share_passing(curve, rates, in_scope))


# A pile of this many texts would have shown a shift.
TEXTS_TO_TRUST = 300


def caution(texts: int) -> float:
    """From 1 to 0, as a pile grows large enough to show whether it has shifted."""
    return max(0, 1 - int(texts) / TEXTS_TO_TRUST) ** 2


# A single text keeps this share of the usual coverage, so that caution leaves the model some use.
CAUTIOUS_COVERAGE = 0.6


def cautious_coverage(caution: float) -> float:
    """The share of its usual coverage that a small pile may have."""
    return 1 - caution * (1 - CAUTIOUS_COVERAGE)


# This share of a live bot's queries is in scope, and a model of under so many rows allows for it.
IN_SCOPE_OF_A_BOT, FEW_HELD_OUT = 1 / 3, 1000


def feared_errors(curve: PrecisionCurve, caution: float) -> np.ndarray | float:
    """The errors that a small pile would add if it were like a live bot's queries.

    Only a model of few rows allows for them: most of what it is asked may be out of scope.
    """
    rows = curve.accepted[-1]
    if curve.out_of_scope is None or rows >= FEW_HELD_OUT:
        return 0
    in_scope = 1 - min(2 * caution, 1) * (1 - IN_SCOPE_OF_A_BOT)
    unnoticed = UNNOTICED_ROWS * (1 - curve.right[-1] / rows) / rows
    return _share_passing(curve, curve.out_of_scope + unnoticed, in_scope)


def _share_passing(curve: PrecisionCurve, rates: np.ndarray, in_scope: float) -> np.ndarray:
    """The share of what passes that is out of scope, if such texts pass at these `rates`."""
    passing = (1 - in_scope) * rates
    return passing / np.maximum(in_scope * curve.accepted / curve.accepted[-1] + passing, 1e-12)
