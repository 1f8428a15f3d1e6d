"""`wordsmooth evaluate`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow as pa

from wordsmooth.atomic import atomic
from wordsmooth.classifier.evaluation import evaluate
from wordsmooth.classifier.model.file import load_model
from wordsmooth.classifier.model.precision import check_share
from wordsmooth.cli.checking_sheets import read_checked
from wordsmooth.cli.outputs import check_output
from wordsmooth.cli.terminal import notify, say
from wordsmooth.reporting.tables import shown
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.output import Output
from wordsmooth.sheets.sheet import row_of
from wordsmooth.sheets.writers import WRITERS, write_file
from wordsmooth.text.phrases import short_names

_MOST_CLASSES_SHOWN = 30


@dataclass(frozen=True)
class Request:
    model: Path
    file: Path
    precision: float | None
    top: int | None
    output: Path | None
    report: Path | None


def run(request: Request, options: ReadOptions) -> None:
    file, precision, report = request.file, request.precision, request.report
    if report:
        check_output(report, [file, request.model], (".html", ".htm"))
    if request.output:
        check_output(request.output, [file, request.model], WRITERS)
    model = load_model(request.model)
    if precision is not None:
        check_share(precision, "precision")
    data = read_checked(file, options, model)
    places = list(map(row_of, data.places))
    result = evaluate(model, data.texts, data.labels, places, precision, request.top)

    # The files come first: standard output may close early, as under `| head`.
    if request.output:
        write_frame(result.classes, request.output)
    if report:
        from wordsmooth.cli.evaluation_page import render_evaluation

        with atomic(report) as scratch:
            page = render_evaluation(result, f"{request.model.name} on {file.name}", precision)
            scratch.write_text(page, encoding="utf-8", errors="replace")
    say(*result.findings, "", *_class_lines(result.classes))
    notify(*(f"Saved {path}" for path in (request.output, report) if path))


def write_frame(table: pd.DataFrame, path: Path) -> None:
    typed = pa.Table.from_pandas(table.round(4), preserve_index=False)
    rows = [list(row.values()) for row in typed.to_pylist()]
    write_file(Output(typed.column_names, typed.schema.types, for_excel=True), rows, path)


def _class_lines(classes: pd.DataFrame) -> Iterator[str]:
    worst = classes.assign(**{"class": short_names(classes["class"].tolist())})[
        :_MOST_CLASSES_SHOWN
    ]
    cells = [list(worst.columns), *([*map(shown, row)] for row in worst.itertuples(index=False))]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
    if len(classes) > len(worst):
        yield f"These are the worst of {len(classes):,} classes. -o OUT writes them all."
