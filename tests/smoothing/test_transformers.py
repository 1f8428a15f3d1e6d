"""Both papers' methods keep scikit-learn's conventions."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import clone, config_context
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from made_up import planted_corpus
from wordsmooth import WeightedWord2Vec, WordSmoother

TEXTS, LABELS = planted_corpus(30)
SMOOTHER = WordSmoother(size=4, epochs=2)
VECTORS = WeightedWord2Vec(size=3, epochs=1, min_count=1)
NAMES = ["weightedword2vec0", "weightedword2vec1", "weightedword2vec2"]


@pytest.mark.parametrize("transformer", [SMOOTHER, VECTORS])
def test_polars_columns_by_keyword_give_what_lists_give(transformer):
    fitted = clone(transformer).fit(X=pl.Series(TEXTS), y=pl.Series(LABELS))
    expected = clone(transformer).fit_transform(TEXTS, LABELS)
    np.testing.assert_array_equal(fitted.transform(X=pl.DataFrame({"a": TEXTS})), expected)


def test_without_a_seed_each_fit_draws_its_own():
    def vectors(random_state):
        return clone(VECTORS).set_params(random_state=random_state).fit_transform(TEXTS)

    assert not np.array_equal(vectors(None), vectors(None))
    assert np.array_equal(vectors(np.random.RandomState(1)), vectors(np.random.RandomState(1)))
    smoother = clone(SMOOTHER).set_params(random_state=None, theta=0).fit(TEXTS, LABELS)
    assert smoother.table_ and smoother.random_state is None


def test_a_column_transformer_names_their_features():
    counts = make_pipeline(SMOOTHER, CountVectorizer())
    both = ColumnTransformer([("v", VECTORS, "note"), ("c", counts, ["note"])])
    features = both.fit_transform(pd.DataFrame({"note": TEXTS}), LABELS)
    names = both.get_feature_names_out().tolist()
    assert features.shape == (len(TEXTS), len(names))
    assert names[:3] == [f"v__{name}" for name in NAMES]


def test_set_output_gives_tables():
    steps = [("s", SMOOTHER, "note"), ("v", make_pipeline(SMOOTHER, VECTORS), "note")]
    both = clone(ColumnTransformer(steps, verbose_feature_names_out=False))
    table = both.set_output(transform="pandas").fit_transform(pd.DataFrame({"note": TEXTS}), LABELS)
    assert list(table.columns) == ["text", *NAMES]
    assert list(table.text) == clone(SMOOTHER).fit_transform(TEXTS, LABELS)
    assert clone(VECTORS).set_output(transform="polars").fit_transform(TEXTS).columns == NAMES


def test_a_vectorizer_still_gets_texts_where_tables_are_the_global_setting():
    with config_context(transform_output="pandas"):
        counts = clone(make_pipeline(SMOOTHER, CountVectorizer())).fit_transform(TEXTS, LABELS)
    assert counts.shape[0] == len(TEXTS)
