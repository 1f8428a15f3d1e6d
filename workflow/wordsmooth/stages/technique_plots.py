from pathlib import Path

from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table
from wordsmooth.reporting.technique_plots import different_topics_plot, same_topic_plot


def run(across: Path, within: Path, corpus: str) -> None:
    """Draw the second paper's two figures, each beside its table."""
    save_figure(different_topics_plot(read_table(across), corpus), across)
    save_figure(same_topic_plot(read_table(within), corpus), within)
