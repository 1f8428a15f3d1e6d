"""`wordsmooth shares`."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd

from wordsmooth.classifier.data.pile import sampled_pile
from wordsmooth.classifier.model.file import load_model
from wordsmooth.classifier.trust.shares import GROUP, estimate_shares
from wordsmooth.cli.checking_sheets import read_sample
from wordsmooth.cli.frames import aligned, write_frame
from wordsmooth.cli.outputs import PAGES, check_output
from wordsmooth.cli.piles import open_pile
from wordsmooth.cli.shares_page import in_reading_order, render_shares
from wordsmooth.cli.terminal import notify, say
from wordsmooth.files.atomic import atomic
from wordsmooth.runtime.progress import with_progress
from wordsmooth.sheets.columns import find_column, joined_text
from wordsmooth.sheets.dates import parse_date
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.sheet import as_text
from wordsmooth.sheets.writers import WRITERS
from wordsmooth.text.phrases import percent_range, short

_BLANK = "(blank)"


@dataclass(frozen=True)
class Request:
    model: Path
    file: Path
    checked: list[Path]
    by: str | None
    output: Path | None


class _Spellings:
    """Values that differ only as labels may are one group, under the first spelling."""

    def __init__(self) -> None:
        self._firsts: dict[str, str] = {}
        self.name = cache(self._name)

    def _name(self, value: str) -> str:
        return self._firsts.setdefault(label_key(value), " ".join(value.split()) or _BLANK)


def run(request: Request, options: ReadOptions) -> None:
    path = request.output
    if path:
        check_output(path, [request.file, request.model, *request.checked], [*WRITERS, *PAGES])
    model, spellings = load_model(request.model), _Spellings()
    checked = (
        read_sample(request.checked, options, model, beside_a_pile=True).distinct()
        if request.checked
        else None
    )
    with open_pile(request.file, options, model) as (sheet, columns):
        column = find_column(sheet, request.by, "--by") if request.by else None
        by = None if column is None else sheet.columns[column] or request.by
        rows = (
            (
                "" if column is None else spellings.name(as_text(cells[column])),
                joined_text(sheet.origin, number, cells, columns),
            )
            for number, cells in with_progress(sheet.rows, "Rows read")
        )
        pile = sampled_pile(rows, model, checked)
    result = estimate_shares(model, pile, checked)
    rank = {name: place for place, name in enumerate(_in_order(pile.groups))}
    table = result.table.sort_values(GROUP, key=lambda names: names.map(rank), kind="stable")
    table = table.assign(**{n: table[n].map(as_text) for n in ("label", "parent") if n in table})
    sizes = {name: pile.groups[name].size for name in rank}

    if path and path.suffix.lower() in PAGES:
        title = f"Shares in {Path(sheet.name).name}" + (f", by {by}" if by else "")
        page = render_shares(
            table,
            title,
            result.findings,
            sizes,
            {name: len(group.checked) for name, group in pile.groups.items() if checked},
        )
        with atomic(path) as scratch:
            scratch.write_text(page, encoding="utf-8", errors="replace")
    elif path or not sys.stdout.isatty():
        kept = table if by else table.drop(columns=GROUP)
        write_frame(kept, path, [by, *kept.columns[1:]] if by else None)
    else:
        say(*aligned(_for_a_terminal(in_reading_order(table, sizes), by), names=2 if by else 1))
    notify(*result.findings, *([f"Saved {path}"] if path else []))


def _in_order(names: Iterable[str]) -> list[str]:
    """As numbers or as dates if all are, or else as words. A blank comes last."""
    filled = [name for name in names if name != _BLANK]
    numbers = pd.to_numeric(pd.Series(filled, filled, object), errors="coerce")
    if numbers.notna().all():
        ordered = list(numbers.sort_values().index)
    elif len(dates := {n: date for n in filled if (date := parse_date(n))}) == len(filled):
        ordered = sorted(filled, key=dates.__getitem__)
    else:
        ordered = sorted(filled, key=str.casefold)
    return ordered + [_BLANK] * (_BLANK in names)


def _for_a_terminal(table: pd.DataFrame, by: str | None) -> pd.DataFrame:
    rows = [
        (
            "  " * row.nested + short(row.label),
            *([short(row.group)] if by else []),
            f"{row.share:.1%}",
            percent_range(row.low, row.high, 1),
        )
        for row in table.itertuples()
    ]
    return pd.DataFrame(rows, columns=["label", *([by] if by else []), "share", "95% interval"])
