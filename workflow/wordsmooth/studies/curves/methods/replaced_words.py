"""An SVM on the counts, after the clusters have replaced their words, if there are any."""

from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.smoothing.replacement import replacement_table
from wordsmooth.studies.curves.protocol import Prepared, Sources


def prepare(sources: Sources) -> Prepared:
    data, truth = sources.data, sources.folds.truth
    clusters = read_clusters(sources.learned, sources.l).clusters if sources.learned else {}
    features = data.moved_to(data.columns_through(replacement_table(clusters.values())))
    return sources.svm_on(features, truth)
