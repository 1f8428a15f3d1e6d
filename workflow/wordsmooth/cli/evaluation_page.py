"""The page of `wordsmooth evaluate --report`."""

import io

import pandas as pd
from matplotlib.figure import Figure

from wordsmooth.classifier.checking.comparison import Comparison
from wordsmooth.classifier.checking.evaluation import Evaluation
from wordsmooth.classifier.tasks.task import Wording
from wordsmooth.reporting.figures import frame
from wordsmooth.reporting.lines import BLACK, BLUE
from wordsmooth.reporting.page import page_template
from wordsmooth.text.phrases import short_names

_MOST_MATRIX_CLASSES = 30
_MOST_TEXT_SHOWN, _MOST_DIFFERING_SHOWN = 500, 200


def _coverage_plot(curve: pd.DataFrame, precision: float | None, wording: Wording) -> bytes:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(curve.coverage, curve.precision, color=BLUE, marker="." if len(curve) < 50 else "")
    target = precision or 0.95
    axes.axhline(target, color=BLACK, linestyle="--", linewidth=1)
    counted, share = wording.things, f"{wording.things} accepted"
    frame(axes, f"Coverage: the share of {share}, surest first", "Precision of those labels")
    axes.set_xlim(0, 1.01)
    axes.set_ylim(top=1.005)
    covered = max(curve.coverage[curve.precision >= target], default=0)
    figure.suptitle(
        f"In hindsight, the surest {covered:.0%} of these {counted} reach {target:.0%} precision"
    )
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def render_evaluation(
    result: Evaluation, title: str, precision: float | None, comparison: Comparison | None
) -> str:
    """A matrix of many classes is unreadable, so it shows those with the most errors."""
    confusion = result.confusion
    errors = pd.Series(
        {name: row.drop(name, errors="ignore").sum() for name, row in confusion.iterrows()}
    )
    rows = sorted(errors.nlargest(_MOST_MATRIX_CLASSES).index)
    others = confusion.loc[rows].drop(columns=rows, errors="ignore").sum()
    columns = rows + list(others[others > 0].nlargest(_MOST_MATRIX_CLASSES // 3).index)

    def clipped(table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(
            text=[t[:_MOST_TEXT_SHOWN] + "…" * (len(t) > _MOST_TEXT_SHOWN) for t in table.text]
        )

    return page_template("cli/evaluation_page.html").render(
        title=title,
        result=result,
        matrix=confusion.reindex(index=rows, columns=columns, fill_value=0),
        short=dict(zip(columns, short_names(columns, 24), strict=True)),
        totals=confusion.sum(axis=1),
        comparison=comparison,
        differing=clipped(comparison.differing[:_MOST_DIFFERING_SHOWN]) if comparison else None,
        worst=clipped(result.worst),
        suspects=clipped(result.suspects),
        curve=_coverage_plot(result.curve, precision, result.task.wording),
    )
