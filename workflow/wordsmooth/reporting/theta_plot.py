"""The first paper's Figure 1: macro-F against θ."""

import pandas as pd
from matplotlib.figure import Figure

from wordsmooth.reporting.figures import BLACK, BLUE, GREEN, GREY, ORANGE, frame

_LINES = {
    "paper": ("paper: one merged table", BLUE, "o", "-"),
    "per_category": ("per_category: a table for each SVM", ORANGE, "s", "-"),
    "pooled": ("pooled: one word2vec, no labels", GREEN, "^", "-"),
    "leaky": ("leaky: invalid, uses the true label", GREY, "x", ":"),
}


def theta_plot(table: pd.DataFrame, corpus: str) -> Figure:
    """Draw `table`, which has a row per variant and θ with `macro_f` and `fold_sd`."""
    figure = Figure(figsize=(7.6, 5.2), layout="constrained")
    axes = figure.subplots()
    none = table[table.variant == "none"].iloc[0]
    axes.axhline(none.macro_f, color=BLACK, linestyle="--", label="none: no smoothing")
    axes.axhspan(none.macro_f - none.fold_sd, none.macro_f + none.fold_sd, color=BLACK, alpha=0.07)
    for place, (variant, (label, colour, marker, style)) in enumerate(_LINES.items()):
        rows = table[table.variant == variant].sort_values("theta")
        x = rows.theta + (place - 1.5) * 0.003  # side by side, so that no bar hides another
        axes.errorbar(x, rows.macro_f, rows.fold_sd, fmt="none", ecolor=colour, alpha=0.45)
        axes.plot(x, rows.macro_f, color=colour, marker=marker, linestyle=style, label=label)
    frame(
        axes,
        "θ, the cosine that a pair of words must exceed (lower θ replaces more words)",
        "Macro-F at the best l on the test folds\n(± 1 s.d. over folds)",
    )
    paper = table[table.variant == "paper"]
    best = paper.loc[paper.macro_f.idxmax()]
    gain = round(best.macro_f - none.macro_f, 3)
    finding = "leaves macro-F unchanged"
    if gain:
        finding = f"{'raises' if gain > 0 else 'lowers'} macro-F by {abs(gain):.3f}"
    figure.suptitle(f"{corpus}: at its best θ ({best.theta:g}), the paper's smoothing {finding}")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure
