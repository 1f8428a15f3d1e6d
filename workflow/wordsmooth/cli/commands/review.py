"""`wordsmooth review`."""

import heapq
import random
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from wordsmooth.classifier.model.file import load_model
from wordsmooth.cli.answer_columns import suggestion_cells, suggestion_columns
from wordsmooth.cli.checking_sheets import write_checking_sheet
from wordsmooth.cli.outputs import check_output
from wordsmooth.cli.piles import open_pile
from wordsmooth.cli.terminal import notify, say
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.columns import joined_text, side_name
from wordsmooth.sheets.labels.spelling import JOINER, NONE_OF_THESE
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.writers import WRITERS
from wordsmooth.text.phrases import counted

_SUGGESTIONS = 3


@dataclass(frozen=True)
class Request:
    model: Path
    file: Path
    output: Path
    rows: int


def run(request: Request, options: ReadOptions) -> None:
    """The draw is at random: rows that the model picked would say nothing of the rest."""
    check_output(request.output, [request.file, request.model], WRITERS)
    model, rng = load_model(request.model), random.Random(0)
    with open_pile(request.file, options, model) as (sheet, columns):
        filled = (
            (text, number, cells)
            for number, cells in sheet.rows
            if (text := joined_text(sheet.origin, number, cells, columns))
        )
        # In random order too, so that a sheet left half done is still a random sample.
        drawn = heapq.nsmallest(request.rows, filled, key=lambda _: rng.random())
    if not drawn:
        raise InputError(f"{sheet.name} has no text to check.")
    top = min(_SUGGESTIONS, len(model.classes))
    suggested = suggestion_cells(model.predict([text for text, _, _ in drawn]), top)
    ours = suggestion_columns(top)
    side = [column for column in range(len(sheet.columns)) if [column] != columns]
    kinds = sheet.types or [pa.string()] * len(sheet.columns)
    side_columns = [(side_name(sheet.columns[column]), kinds[column]) for column in side]
    rows = [
        [text, None, *suggestions, *(cells[column] for column in side), sheet.where(number)]
        for (text, number, cells), *suggestions in zip(drawn, *suggested, strict=True)
    ]
    write_checking_sheet(model.task, rows, [*ours.items(), *side_columns], request.output)
    say(f"Saved {counted(len(rows), 'random row')} to {request.output}")
    several = f" and “{JOINER}” between several" if model.task.multilabel else ""
    notify(
        f"Fill in its label column from the top, with “{NONE_OF_THESE}” where no class fits"
        f"{several}. Then pass it to wordsmooth calibrate, or to wordsmooth shares as --checked."
    )
