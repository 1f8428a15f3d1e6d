"""`wordsmooth evaluate`."""

from dataclasses import dataclass
from pathlib import Path

from wordsmooth.atomic import atomic
from wordsmooth.classifier.evaluation import evaluate
from wordsmooth.classifier.model.file import load_model
from wordsmooth.cli.outputs import check_output
from wordsmooth.cli.terminal import notify, say
from wordsmooth.errors import InputError
from wordsmooth.reporting.tables import shown
from wordsmooth.sheets.labelled import Labelled, read_labelled
from wordsmooth.sheets.labels import label_key
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.text.phrases import counted, short, some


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
        model.curve.cutoff(precision)  # refuses an impossible one before the long part
    data = read_labelled(
        [file], options, {}, Labelled(model.notes.get("text", []), model.notes.get("label"))
    )
    labels, classes = list(dict.fromkeys(data.labels)), [str(name) for name in model.classes]
    if not set(map(label_key, labels)) & set(map(label_key, classes)):
        raise InputError(
            f"The column {data.label_name} holds {some(labels, 3)}, and the model knows "
            f"{some(classes, 3)}. Name the right column with --label."
        )
    notify(*data.notices)
    if data.unlabelled:
        notify(f"Left out {counted(len(data.unlabelled), 'row')} with no label.")
    places = [place.rpartition(", ")[2] for place in data.places]  # one file needs no name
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
