"""`wordsmooth evaluate`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from wordsmooth.classifier.checking.evaluation import evaluate
from wordsmooth.classifier.checking.sheet import read_checked
from wordsmooth.classifier.checking.thresholds import check_share
from wordsmooth.classifier.model.file import load_model
from wordsmooth.cli.frames import aligned, write_frame
from wordsmooth.cli.outputs import PAGES, check_outputs, write_page
from wordsmooth.cli.terminal import notify, say
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.sheet import row_of
from wordsmooth.sheets.writers import WRITERS
from wordsmooth.text.phrases import short_names

_MOST_CLASSES_SHOWN = 30


@dataclass(frozen=True)
class Request:
    model: Path
    encoder: str | None
    file: Path
    precision: float | None
    top: int | None
    output: Path | None
    report: Path | None


def run(request: Request, options: ReadOptions) -> None:
    file, precision, report = request.file, request.precision, request.report
    check_outputs([(report, PAGES), (request.output, WRITERS)], [file, request.model])
    model = load_model(request.model, request.encoder)
    if precision is not None:
        check_share(precision, "precision")
    checked, data = read_checked([file], options, model)
    notify(*data.notices)
    if len({draw.rate for draw in checked.draws}) > 1:
        notify("This sheet favours the surer rows, so these scores are higher than the pile's.")
    places = list(map(row_of, data.places))
    result = evaluate(model, checked, places, precision, request.top)

    # The files come first: standard output may close early, as under `| head`.
    if request.output:
        table = result.classes
        if result.parents is not None:
            table = pd.concat([table.assign(level="label"), result.parents.assign(level="parent")])
        write_frame(table, request.output)
    if report:
        from wordsmooth.cli.evaluation_page import render_evaluation

        page = render_evaluation(result, f"{request.model.name} on {file.name}", precision)
        write_page(report, page)
    say(*result.findings, "", *_class_lines(result.classes, "class"))
    if result.parents is not None:
        say("", *_class_lines(result.parents, "parent"))
    notify(*(f"Saved {path}" for path in (request.output, report) if path))


def _class_lines(classes: pd.DataFrame, heading: str) -> Iterator[str]:
    worst = classes.drop(columns="class")
    worst.insert(0, heading, short_names(classes["class"].tolist()))
    yield from aligned(worst[:_MOST_CLASSES_SHOWN])
    if len(classes) > _MOST_CLASSES_SHOWN:
        yield f"These are the worst of {len(classes):,} classes. -o OUT writes them all."
