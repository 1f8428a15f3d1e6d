"""Accuracy against speed."""

import pandas as pd
from matplotlib.figure import Figure

from wordsmooth.reporting.figures import frame, log_ticks
from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, RED

_MARKS = {
    "wordsmooth": (BLUE, "o"),
    "wordsmooth_encoder": (GREEN, "o"),
    "word_char_svm": (BLACK, "s"),
    "word_char_calibrated": (GREY, "P"),
    "tfidf_svm": (ORANGE, "^"),
    "fasttext": (PINK, "v"),
    "minilm_lr": (RED, "D"),
    "model2vec_lr": (RED, "x"),
}
_PANELS = {
    "texts_per_second": "Texts labelled a second (right is faster)",
    "train_seconds": "Seconds to train (left is faster)",
}


def benchmark_plot(means: pd.DataFrame) -> Figure:
    """`means` has a row per model, with its mean accuracy and geometric mean speeds."""
    figure = Figure(figsize=(8.4, 4.6), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (column, label) in zip(panels, _PANELS.items(), strict=True):
        for row in means.itertuples():
            colour, marker = _MARKS[row.model]
            axes.scatter(
                getattr(row, column), row.accuracy, 70, colour, marker=marker, label=row.model
            )
            if row.model == "word_char_svm":
                axes.axhline(row.accuracy, color=BLACK, linestyle="--", linewidth=0.8)
        axes.set_xscale("log")
        log_ticks(axes.xaxis, "{x:g}" if column == "train_seconds" else None)
        frame(axes, label, "Mean accuracy over the sets" if axes is panels[0] else "")
    best, fastest = (means.loc[means[name].idxmax()] for name in ("accuracy", "texts_per_second"))
    figure.suptitle(
        f"On one core, {best.model} is the most accurate ({best.accuracy:.3f})\n"
        f"and {fastest.model} labels fastest ({fastest.texts_per_second:,.0f} texts a second)"
    )
    entries = panels[0].get_legend_handles_labels()
    figure.legend(*entries, loc="outside lower center", ncols=4, frameon=False)
    return figure
