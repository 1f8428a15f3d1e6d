"""Cluster a sample by k-means, into a given number of clusters or a well-fitting one."""

import warnings

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, ward
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import silhouette_score
from threadpoolctl import threadpool_limits

from wordsmooth.arrays.matrices import marked, one_hot, unit_rows
from wordsmooth.classifier import defaults
from wordsmooth.classifier.exploring.sample import Sample, Settings
from wordsmooth.runtime.progress import with_progress


def k_means(
    points: np.ndarray, count: int, seed: int, start: np.ndarray | None = None
) -> np.ndarray:
    """Each point's cluster, numbered without gaps. One thread keeps the result the same."""
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        init = "k-means++" if start is None else start
        found = KMeans(count, init=init, n_init=1, max_iter=30, random_state=seed).fit(points)
    return np.unique(found.labels_, return_inverse=True)[1]


def centres(points: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    members = one_hot(clusters, clusters.max() + 1).T
    return members @ points / members.sum(axis=1)[:, None].clip(1)


def closeness_to_centre(points: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", points, unit_rows(centres(points, clusters))[clusters])


# Ward's method takes memory by the square of its texts.
TEXTS_TO_START_FROM = 4000
# Nobody reads more themes than this, and a theme of fewer texts is a few copies.
MOST_THEMES_TO_SUGGEST, FEWEST_TEXTS_IN_A_THEME = 100, 8


def clustered(sample: Sample, count: int | None, settings: Settings) -> np.ndarray:
    """Without a `count`, the one that fits best."""
    points = sample.smoothed
    most = min(MOST_THEMES_TO_SUGGEST, len(points) // FEWEST_TEXTS_IN_A_THEME)
    counts = [count] if count else np.unique(np.geomspace(2, max(most, 2), 20).round().astype(int))
    counts = [min(int(n), len(points)) for n in counts]
    # From a random start, k-means splits large themes and joins small ones. Ward's method does not.
    rows = np.random.default_rng(settings.seed).permutation(len(points))
    some = points[rows[: max(TEXTS_TO_START_FROM, *counts)]]
    tree = ward(some)
    tree[:, 2] = np.arange(1, len(some))  # a merge's height is its number, so that none are tied

    def from_the_tree(wanted: int) -> np.ndarray:
        start = fcluster(tree, len(some) - wanted, "distance") - 1
        return k_means(points, wanted, settings.seed, centres(some, start))

    found = map(from_the_tree, with_progress(counts, "Clustering", len(counts)))
    return max(found, key=lambda clusters: 0 if count else _fit(sample, clusters, rows))


def _fit(sample: Sample, clusters: np.ndarray, shuffled: np.ndarray) -> float:
    """The modularity, which says how well neighbours stay together, and the cubed silhouette.

    The first alone splits clear themes. The second alone splits vague ones, and is then small.
    """
    rows, silhouette = shuffled[: defaults.SAMPLE_ROWS], 0.0
    if 1 < len(np.unique(clusters[rows])) < len(rows):
        silhouette = silhouette_score(sample.smoothed[rows], clusters[rows])
    links, shares = sample.map.neighbours.tocoo(), np.bincount(clusters) / len(clusters)
    inside = links.data @ (clusters[links.row] == clusters[links.col]) / len(clusters)
    return float(inside - shares @ shares + silhouette**3)


# A reader takes in this many headings at a glance.
FEWEST_HEADINGS, MOST_HEADINGS = 5, 15


def headings(neighbours: sparse.csr_array, clusters: np.ndarray) -> np.ndarray:
    """Each cluster's heading, by average linkage: those whose texts are most often neighbours join.

    A text with the cluster -1 has none. There are about as many headings as clusters under each.
    """
    placed, count = np.flatnonzero(clusters >= 0), clusters.max() + 1
    members = marked(placed, clusters[placed], (len(clusters), count))
    links = (members.T @ (neighbours + neighbours.T) @ members).toarray()
    sizes = members.sum(axis=0)
    above, left = np.arange(count), np.flatnonzero(sizes).tolist()
    wanted = np.clip(round(len(left) ** 0.5), FEWEST_HEADINGS, MOST_HEADINGS)
    while len(left) > wanted:
        # With no link between any two, the smallest join.
        density = (links[np.ix_(left, left)] + 1e-6) / np.outer(sizes[left], sizes[left])
        np.fill_diagonal(density, 0)
        kept, joined = (left[n] for n in np.unravel_index(density.argmax(), density.shape))
        links[kept] += links[joined]
        links[:, kept] += links[:, joined]
        sizes[kept] += sizes[joined]
        above[above == joined] = kept
        left.remove(joined)
    return above
