"""A result table as a LaTeX `tabular`, for the booktabs package."""

import re
import unicodedata

import pandas as pd

from wordsmooth.reporting.tables import shown

_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # At the start of a row, these would be read as options of the line break before it.
        "[": "{[}",
        "*": "{*}",
    }
)
# A Greek letter on its own is a symbol, which pdfLaTeX only knows by name. Omicron has no name.
_SYMBOL = re.compile(r"(?<![Ά-ώ])[α-ξπρσ-ω](?![Ά-ώ])")
_LONGEST_UNWRAPPED = 40


def _escaped(text: str) -> str:
    def named(letter: re.Match[str]) -> str:
        name = unicodedata.name(letter[0]).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name}$"

    return _SYMBOL.sub(named, text.translate(_ESCAPES))


def _cell(value: object) -> str:
    text = " ".join(shown(value).split())
    return f"$-${text[1:]}" if isinstance(value, float) and value < 0 else _escaped(text)


def _alignment(column: pd.Series) -> str:
    if column.dtype.kind in "if":
        return "r"
    return "p{5cm}" if max(map(len, map(shown, column)), default=0) > _LONGEST_UNWRAPPED else "l"


def latex_table(table: pd.DataFrame, caption: str) -> str:
    """The caption stands above it as a comment."""
    head, *body = (
        " & ".join(map(_cell, row)) + r" \\"
        for row in [table.columns, *table.itertuples(index=False)]
    )
    alignments = "".join(_alignment(table[name]) for name in table)
    lines = [f"% {_escaped(caption)}", rf"\begin{{tabular}}{{{alignments}}}", r"\toprule"]
    return "\n".join([*lines, head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}", ""])
