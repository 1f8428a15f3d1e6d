"""A result table as a LaTeX `tabular`, for the booktabs package."""

import re
import textwrap
import unicodedata

import pandas as pd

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
# Working detail, which the CSV file keeps and a page has no room for.
_LEFT_OUT = re.compile(r"(seed_\d+_)?fold_\d+|caveat|other_readings|central|detail|threshold")
_SETTINGS = ("theta", "l", "sigma", "C", "sample", "vector_weight", "background")
_WORDS = {
    "macro_f": "macro-F",
    "micro_f": "micro-F",
    "fold_sd": "s.d. over folds",
    "p_value": "p",
    "theta": "θ",
    "sigma": "σ",
    "papers": "paper's",
    "tfidf": "tf-idf",
    "w2v": "word2vec",
    "same_stem": "share with the same stem",
}


def _escaped(text: str) -> str:
    def named(letter: re.Match[str]) -> str:
        name = unicodedata.name(letter[0]).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name}$"

    return _SYMBOL.sub(named, text.translate(_ESCAPES))


def _heading(column: str) -> str:
    """
    >>> [_heading(name) for name in ("macro_f_best_on_test", "gain_low", "p_paper", "l")]
    ['Macro-F best on test', '95% from', 'p (paper)', 'l']
    """
    if end := re.fullmatch(r"(.*_)?(low|high)", column):
        return "95% from" if end[2] == "low" else "to"
    for name, words in _WORDS.items():
        column = re.sub(rf"(?<![^_]){name}(?![^_])", words, column)
    words = re.sub(r"^p_(.*)", r"p (\1)", column).replace("_", " ")
    return words if len(words.split()[0]) == 1 else words[0].upper() + words[1:]


def _number(value: float, column: str, form: str) -> str:
    if column.startswith("p_") and value < 0.001:
        return "$<$0.001"
    text = format(value, form)
    return re.sub("^-", "$-$" if float(text.replace(",", "")) else "", text)


def _cells(column: pd.Series) -> list[str]:
    """One rounding for a whole column: none for a setting, three decimals for a score."""
    name, known = str(column.name), column.dropna()
    form = ".3f"
    if column.dtype.kind in "if" and (known % 1 == 0).all() and not name.startswith("p_"):
        form = ",.0f" if column.dtype.kind == "i" or known.abs().max() > 1 else form
    elif name.removesuffix("_best_on_test") in _SETTINGS:
        form = "g"
    elif column.dtype.kind == "f" and known.abs().max() >= 10:
        form = ",.1f"

    def cell(value: object) -> str:
        if pd.isna(value):
            return ""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int | float):
            return _number(value, name, form)
        return _escaped(" ".join(str(value).split()))

    return list(map(cell, column.tolist()))


def _alignment(column: pd.Series, cells: list[str]) -> str:
    if column.dtype.kind in "if":
        return "r"
    return "p{4cm}" if max(map(len, cells), default=0) > _LONGEST_UNWRAPPED else "l"


def _stacked(heading: str, alignment: str) -> str:
    """A long heading breaks into lines, or it would set the column's width."""
    lines = [
        _escaped(line)
        for line in textwrap.wrap(heading, 12, break_long_words=False, break_on_hyphens=False)
    ]
    stack = r"\\".join(lines)
    return rf"\shortstack[{'r' if alignment == 'r' else 'l'}]{{{stack}}}" if lines[1:] else stack


def latex_table(table: pd.DataFrame, caption: str) -> str:
    """The caption stands above it as a comment."""
    columns = {name: _cells(table[name]) for name in table if not _LEFT_OUT.fullmatch(name)}
    alignments = [_alignment(table[name], cells) for name, cells in columns.items()]
    headings = map(_stacked, map(_heading, columns), alignments)
    head, *body = (
        " & ".join(row) + r" \\" for row in [headings, *zip(*columns.values(), strict=True)]
    )
    lines = [f"% {_escaped(caption)}", rf"\begin{{tabular}}{{{''.join(alignments)}}}", r"\toprule"]
    return "\n".join([*lines, head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}", ""])
