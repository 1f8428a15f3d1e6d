"""Columns from the libraries that people keep their tables in."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from wordsmooth.runtime.errors import InputError
from wordsmooth.text.tokens import one_column, text_list

COLUMNS = {
    "polars series": pl.Series,
    "polars frame": lambda values: pl.DataFrame({"a": values}),
    "arrow array": pa.array,
    "arrow chunks": lambda values: pa.chunked_array([pa.array(values)[:1], pa.array(values)[1:]]),
    "arrow table": lambda values: pa.table({"a": values}),
    "arrow batch": lambda values: pa.record_batch({"a": values}),
}


@pytest.fixture(params=COLUMNS)
def column(request):
    return COLUMNS[request.param]


@pytest.mark.parametrize("values", [["é", None, ""], [3, None, 2**60 + 1], [["a", "b"], [], None]])
def test_a_column_gives_plain_values_and_none_for_a_null(column, values):
    assert repr(one_column(column(values), "labels")) == repr(values)


def test_a_null_text_is_refused_by_its_index(column):
    assert text_list(column(["a", "b"])) == ["a", "b"]
    with pytest.raises(InputError, match="index 1 is None"):
        text_list(column(["a", None]))


def test_categories_give_their_names():
    names = ["b", None, "a"]
    for values in (pl.Series(names, dtype=pl.Categorical), pa.array(names).dictionary_encode()):
        assert one_column(values, "labels") == names


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_table_of_two_columns_is_refused(table):
    with pytest.raises(InputError, match=r"one column, not shape \(1, 2\)"):
        text_list(table({"a": ["x"], "b": ["y"]}))
