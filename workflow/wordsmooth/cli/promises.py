"""What the commands say that a model can label at a precision, and what would let it do more."""

import math
from collections.abc import Iterator

from wordsmooth.classifier.checking.thresholds import cutoff_for, expected_coverage, growth_needed
from wordsmooth.classifier.model.model import Model


def promises(model: Model) -> Iterator[str]:
    does, what, none, *_ = model.task.wording
    for precision in (0.9, 0.95):
        share = f"about {expected_coverage(model, precision):.0%} of {what.removeprefix('the ')}"
        if not cutoff_for(model, precision).coverage:
            but = " but its frequent duplicates" if expected_coverage(model, precision) else " yet"
            share = f"no {none}{but}; {rows_that_would_help(model, precision)}"
        yield f"At {precision:.0%} precision (--precision {precision}) it can {does} {share}."


def rows_that_would_help(model: Model, precision: float) -> str:
    curve = model.thresholds.labels
    if not (model.estimate and len(curve.accepted)) and curve.source != "checked":
        return "it is untested, so draw rows with wordsmooth review, and calibrate it on them"
    rows, growth = float(curve.accepted.max(initial=5)), growth_needed(curve, precision)
    kind = "checked" if curve.source == "checked" else "labelled"
    if math.isfinite(growth):
        return f"about {_rounded(rows * (growth - 1)):,} more {kind} rows should be enough"
    # Errors fall slowly with more rows, so less than three times as many would change little.
    return (
        "even its surest labels are right less often, so it takes a better model: try about "
        f"{_rounded(2 * max(model.rows, 25)):,} more labelled rows"
    )


def _rounded(rows: float) -> int:
    """Up to one significant digit, which is all that the figure is good for."""
    unit = 10 ** max(1, int(math.log10(rows)))
    return math.ceil(rows / unit) * unit
