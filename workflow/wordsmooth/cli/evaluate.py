"""`wordsmooth evaluate`."""

from dataclasses import dataclass
from pathlib import Path

from wordsmooth.atomic import atomic
from wordsmooth.classifier.evaluation import evaluate
from wordsmooth.classifier.model.file import load_model
from wordsmooth.classifier.model.precision import check_share
from wordsmooth.cli.checking_sheets import read_checked
from wordsmooth.cli.outputs import check_output
from wordsmooth.cli.terminal import notify, say
from wordsmooth.reporting.tables import shown
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.sheet import row_of
from wordsmooth.text.phrases import short


@dataclass(frozen=True)
class Request:
    model: Path
    file: Path
    precision: float | None
    report: Path | None


def run(request: Request, options: ReadOptions) -> None:
    file, precision, report = request.file, request.precision, request.report
    if report:
        check_output(report, [file, request.model], (".html", ".htm"))
    model = load_model(request.model)
    if precision is not None:
        check_share(precision, "precision")
    data = read_checked(file, options, model)
    places = list(map(row_of, data.places))
    result = evaluate(model, data.texts, data.labels, places, precision)

    cells = [list(result.classes.columns)]
    cells += [
        [short(shown(cell)) for cell in row] for row in result.classes.itertuples(index=False)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )
    say(*result.findings, "", *lines)
    if report:
        from wordsmooth.cli.evaluation_page import render_evaluation

        with atomic(report) as scratch:
            page = render_evaluation(result, f"{request.model.name} on {file.name}", precision)
            scratch.write_text(page, encoding="utf-8", errors="replace")
        notify(f"Saved {report}")
