"""The page of `wordsmooth shares`."""

import math
from collections.abc import Mapping

import pandas as pd

from wordsmooth.classifier.trust.shares import GROUP
from wordsmooth.reporting.page import page_template
from wordsmooth.text.phrases import percent_range


def in_reading_order(table: pd.DataFrame, sizes: Mapping[str, int]) -> pd.DataFrame:
    """The largest share of the whole pile first, and each label `nested` under its parent.

    `entry` numbers the labels and parents, and `sizes` counts each group's texts.
    """
    nested = table.level == "label" if "level" in table else False
    table = table.assign(nested=nested, entry=table.groupby(GROUP).cumcount())
    table["family"] = table.label.mask(table.nested, table.get("parent"))
    table["texts"] = (table.share * table[GROUP].map(sizes)).groupby(table.entry).transform("sum")
    table["family_texts"] = table.groupby("family").texts.transform("max")
    keys = {"family_texts": False, "family": True, "nested": True, "texts": False, "entry": True}
    return table.sort_values(list(keys), ascending=list(keys.values()), kind="stable")


def render_shares(
    table: pd.DataFrame,
    title: str,
    findings: list[str],
    sizes: Mapping[str, int],
    checked: Mapping[str, int],
) -> str:
    """The bars are drawn by the page itself, so that a label in any script shows."""
    table = in_reading_order(table, sizes)
    reach = max(table.share.max(), table.high[table.high < 1].max(skipna=True), 0.01)
    return page_template("cli/shares_page.html").render(
        title=title,
        findings=findings,
        entries=[list(rows.itertuples()) for _, rows in table.groupby("entry", sort=False)],
        scale=math.ceil(reach * 10) / 10,
        grouped=list(sizes) != [""],
        has_parents="level" in table,
        sizes=sizes,
        checked=checked,
        percent_range=percent_range,
    )
