from pathlib import Path

from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table
from wordsmooth.studies.word2vec.plots import different_topics_plot, same_topic_plot


def run(across: Path, within: Path, corpus: str, different_topics: Path, same_topic: Path) -> None:
    """Draw the second paper's two figures."""
    save_figure(different_topics_plot(read_table(across), corpus), different_topics)
    save_figure(same_topic_plot(read_table(within), corpus), same_topic)
