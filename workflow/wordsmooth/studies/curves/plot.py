"""Learning curves: macro-F against the number of labelled texts."""

import pandas as pd
from matplotlib.figure import Figure

from wordsmooth.reporting.figures import frame
from wordsmooth.studies.curves.variants import BASELINE, ON_CURVES


def curve_plot(table: pd.DataFrame, corpus: str) -> Figure:
    figure = Figure(figsize=(7.6, 6), layout="constrained")
    axes = figure.subplots()
    for variant in ON_CURVES:
        rows = table[table.variant == variant.name]
        if rows.empty:
            continue
        colour, marker, style = variant.line
        label = f"{variant.name}: {variant.legend}"
        x, y = rows.labelled_texts, rows.macro_f
        if variant.name == BASELINE:
            axes.fill_between(x, y - rows.fold_sd, y + rows.fold_sd, color=colour, alpha=0.1, lw=0)
        axes.plot(x, y, color=colour, marker=marker, markersize=5, linestyle=style, label=label)
    sizes = sorted(set(table.labelled_texts))
    axes.set_xscale("log")
    axes.minorticks_off()
    ticks = [size for size in sizes[:-1] if size < 0.7 * sizes[-1]] + sizes[-1:]
    axes.set_xticks(ticks, [f"{size:,}" for size in ticks])
    frame(axes, "Labelled texts from the evaluation part", "Macro-F (baseline ± 1 s.d. over folds)")
    score = table[table.labelled_texts == sizes[0]].set_index("variant").macro_f
    gain = score - score[BASELINE]
    figure.suptitle(
        f"{corpus}: with {sizes[0]:,} labels, adding vectors changes macro-F by "
        f"{gain['added_vectors']:+.3f};\nreplacing words changes it by {gain['paper']:+.3f} "
        f"(paper) or {gain['pooled']:+.3f} (pooled)"
    )
    figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)
    return figure
