"""Time and memory against the number of rows."""

from itertools import cycle

import pandas as pd
from matplotlib.figure import Figure

from wordsmooth.reporting.figures import frame, log_ticks
from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE

_COLOURS = {"train": BLUE, "tfidf_svm": BLACK, "predict": GREEN, "study": ORANGE}
_PANELS = {"seconds": "Seconds by the clock", "peak_MB": "Peak memory of a process, MB"}


def scaling_plot(costs: pd.DataFrame) -> Figure:
    """`costs` has a row per task, corpus and size, with the sizes of a curve in order.

    It shows the main tasks, since a curve for each would hide the others.
    """
    figure = Figure(figsize=(8.4, 5), layout="constrained")
    costs = costs[costs.task.isin(_COLOURS)] if costs.task.isin(_COLOURS).any() else costs
    curves = list(costs.groupby(["task", "corpus"], sort=False))
    markers = dict(zip(costs.corpus.unique(), cycle("osD^v")))
    for axes, (column, label) in zip(figure.subplots(1, 2), _PANELS.items(), strict=True):
        for (task, corpus), curve in curves:
            name = f"{task}, {curve.classes.max():,} classes"
            axes.loglog(
                curve.rows,
                curve[column],
                color=_COLOURS.get(task),
                marker=markers[corpus],
                label=name,
            )
        corner = costs.rows.min(), costs[column].min()
        ahead = corner[0] * 2, corner[1] * 2
        axes.axline(corner, ahead, color=GREY, linestyle=":", label="in step with the rows")
        log_ticks(axes.xaxis)
        log_ticks(axes.yaxis, "{x:,g}")
        frame(axes, "Rows", label)
    figure.suptitle(_finding([(task, curve) for (task, _), curve in curves]))
    entries = figure.axes[0].get_legend_handles_labels()
    figure.legend(*entries, loc="outside lower center", ncols=3, frameon=False)
    return figure


def _finding(curves: list[tuple[str, pd.DataFrame]]) -> str:
    """The curve of ours whose time grows fastest for its rows."""
    growth = [
        (curve.seconds.iloc[-1] / curve.seconds.iloc[0], curve.rows.max() / curve.rows.min(), task)
        for task, curve in curves
        if task != "tfidf_svm" and len(curve) > 1
    ]
    if not growth:
        return "Time and memory"
    seconds, rows, task = max(growth, key=lambda found: found[0] / found[1])
    return (
        f"Our steepest curve is {task}: {seconds:.1f} times the time for {rows:.0f} times the rows"
    )
