import numpy as np
import pandas as pd

from wordsmooth.reporting.latex import latex_table


def test_a_table_has_readable_headings_and_one_rounding_for_each_column():
    table = pd.DataFrame(
        {
            "variant": ["none", "a_b & c"],
            "texts": [1200, 30],
            "theta": [np.nan, 0.65],
            "macro_f": [0.676572, 0.5],
            "gain_low": [-0.0004, -0.0138],
            "p_value": [0.25, 4e-15],
            "seed_0_fold_1": [0.1, 0.2],
        }
    )
    lines = latex_table(table, "A caption").splitlines()
    assert lines[3] == r"Variant & Texts & $\theta$ & Macro-F & 95\% from & p \\"
    assert lines[5:7] == [
        r"none & 1,200 &  & 0.677 & 0.000 & 0.250 \\",
        r"a\_b \& c & 30 & 0.65 & 0.500 & $-$0.014 & $<$0.001 \\",
    ]
