"""An SVM on the counts, after the clusters have replaced their words, if there are any."""

from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.smoothing.replacement import replacement_table
from wordsmooth.stats.splits import Predictor
from wordsmooth.studies.curves.protocol import Sources


def prepare(sources: Sources) -> Predictor:
    stored = (read_clusters(file, sources.settings.l) for file in sources.learned)
    table = replacement_table(group for found in stored for group in found.clusters.values())
    return sources.svm_on(sources.data.moved_to(sources.data.columns_through(table)))
