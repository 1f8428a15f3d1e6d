"""A plain SVM that also trains on the background's texts and labels."""

import numpy as np
from scipy import sparse

from wordsmooth.studies.curves.protocol import Prepared, Sources


def prepare(sources: Sources) -> Prepared:
    code_of = {category: code for code, category in enumerate(sources.folds.categories)}
    codes = np.array([code_of.get(label, -1) for label in sources.tokens["label"].to_pylist()])
    extra = ~sources.evaluated & (codes >= 0)
    features = sparse.vstack([sources.data.counts, sources.everything.counts[extra]], format="csr")
    truth = np.concatenate([sources.folds.truth, codes[extra]])
    return sources.svm_on(features, truth)
