"""`wordsmooth pick`."""

from dataclasses import dataclass
from pathlib import Path

from wordsmooth.classifier.checking.sheet import (
    drawn_texts,
    picked_column,
    write_rows_to_label,
)
from wordsmooth.classifier.exploring.picking import ROWS_TO_PICK, pick_rows
from wordsmooth.classifier.exploring.sample import Settings
from wordsmooth.classifier.model.file import load_model
from wordsmooth.cli.outputs import check_output
from wordsmooth.cli.piles import open_pile
from wordsmooth.cli.terminal import notify, say
from wordsmooth.runtime.parallel import job_count
from wordsmooth.runtime.progress import with_progress
from wordsmooth.sheets.columns import has_labels, joined_text, label_columns
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.sheet import as_text
from wordsmooth.sheets.writers import WRITERS
from wordsmooth.text.phrases import counted, some


@dataclass(frozen=True)
class Request:
    file: Path
    output: Path
    rows: int | None
    model: Path | None
    after: list[Path]
    encoder: str | None
    jobs: int | None


def run(request: Request, options: ReadOptions) -> None:
    check_output(request.output, [request.file, request.model, *request.after], WRITERS)
    model = (
        load_model(request.model, request.encoder, must_have_one=False) if request.model else None
    )
    labelled = [text for path in request.after for text in drawn_texts(path)]
    remembered = model.notes.get("label", []) if model else []
    with open_pile(request.file, options, model) as (sheet, columns):
        labels = []
        if options.label or has_labels(sheet, remembered):
            labels = label_columns(sheet, options, remembered, columns)
        rows = list(with_progress(sheet.rows, "Rows read"))
    texts = [joined_text(sheet.origin, number, cells, columns) for number, cells in rows]
    filled = [
        text
        for text, (_, cells) in zip(texts, rows, strict=True)
        if any(as_text(cells[column]).strip() for column in labels)
    ]
    if filled:
        names = some([sheet.columns[column] for column in labels])
        notify(f"Left out {counted(len(filled), 'row')} with a label in {names}.")
    settings = Settings(request.encoder, 0, job_count(request.jobs))
    count = request.rows or ROWS_TO_PICK
    picked, notices = pick_rows(texts, count, labelled + filled, model, settings)
    chosen = [(texts[row], rows[row]) for row in picked.tolist()]
    write_rows_to_label(model, sheet, columns, chosen, [picked_column(len(chosen))], request.output)
    say(f"Saved {counted(len(chosen), 'typical row')} to {request.output}")
    notify(
        *notices,
        "Fill in its label column from the top, and pass it to wordsmooth train, with this pile as "
        "--unlabelled. These rows are no random sample; to measure a model, use wordsmooth review.",
    )
