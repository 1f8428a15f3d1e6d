"""How a model does on each class, and which classes it confuses."""

import numpy as np
import pandas as pd
from scipy import sparse

from wordsmooth.classifier.model.claims import Claims
from wordsmooth.stats.metrics import Agreement, agreement
from wordsmooth.stats.significance import share_interval

NO_LABEL = "(no label)"


def class_table(
    names: list[str], truth: sparse.csr_array, scores: Agreement, kept: Claims | None
) -> pd.DataFrame:
    """The worst first. With the claims `kept` at a precision, it adds how often those are right."""
    texts, claimed = (pd.Series(counts, dtype=int) for counts in (scores.actual, scores.claimed))
    table = pd.DataFrame({"class": names, "texts": texts, "predicted": claimed}).assign(
        precision=scores.hits / claimed, recall=scores.hits / texts, F=scores.f_scores
    )
    if kept is not None:
        sure = agreement(truth, kept.marks(truth.shape))
        ends = [
            share_interval(right, of) if of else (np.nan, np.nan)
            for right, of in zip(sure.hits, sure.claimed, strict=True)
        ]
        accepted = pd.Series(sure.claimed, dtype=int)
        table = table.assign(accepted=accepted, reached=sure.hits / accepted)
        table = table.join(pd.DataFrame(ends, columns=["low", "high"]))
    return table[(texts > 0) | (claimed > 0)].sort_values(
        ["F", "texts"], ascending=[True, False], kind="stable"
    )


def confusion(names: list[str], truth: sparse.csr_array, claimed: sparse.csr_array) -> pd.DataFrame:
    """True classes (rows) against claimed ones. A missed one pairs with each in its stead."""
    hits = truth * claimed
    missed, wrong = truth - hits, claimed - hits

    def or_none(marks: sparse.csr_array, other: sparse.csr_array) -> sparse.csr_array:
        none = (marks.sum(axis=1) == 0) & (other.sum(axis=1) > 0)
        return sparse.hstack([marks, sparse.csr_array(none[:, None])], "csr")

    counts = or_none(missed, wrong).T @ or_none(wrong, missed)
    counts = sparse.csr_array(counts + sparse.diags_array(np.append(hits.sum(axis=0), 0)))
    rows, columns = (np.flatnonzero(counts.sum(axis=axis)) for axis in (1, 0))
    shown = np.array([*names, NO_LABEL], object)
    table = counts[rows][:, columns].astype(np.int32).toarray()
    return pd.DataFrame(table, index=shown[rows], columns=shown[columns])
