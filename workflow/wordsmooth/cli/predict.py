"""`wordsmooth predict`."""

import io
import itertools
import pickle
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
import pyarrow as pa

from wordsmooth.classifier.model.file import load_model
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.precision import Cutoff, check_share
from wordsmooth.classifier.model.prediction import Decision, Prediction
from wordsmooth.cli.explaining import in_words
from wordsmooth.cli.outputs import check_output
from wordsmooth.cli.piles import batches, open_pile, suggestion_cells, suggestion_columns
from wordsmooth.cli.promises import rows_that_would_help
from wordsmooth.cli.terminal import escaped, notify
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.output import Output
from wordsmooth.sheets.sheet import as_text, name_key
from wordsmooth.sheets.workbook_writer import check_fits
from wordsmooth.sheets.writers import WRITERS, write_csv, write_file
from wordsmooth.text.phrases import counted

_SUGGESTIONS_WHEN_ABSTAINING = 3


@dataclass(frozen=True)
class Request:
    model: Path
    file: Path
    output: Path | None
    top: int | None
    precision: float | None
    confidence: float | None
    explain: bool


# A batch's rows, with their prediction.
Batch = tuple[list[list[Any]], Prediction]


def run(request: Request, options: ReadOptions) -> None:
    if request.output:
        check_output(request.output, [request.file, request.model], WRITERS)
    bounds = {"precision": request.precision, "confidence": request.confidence}
    for name, bound in bounds.items():
        if bound is not None:
            check_share(bound, name)
    model = load_model(request.model)
    top = request.top or (_SUGGESTIONS_WHEN_ABSTAINING if any(bounds.values()) else 0)
    top = min(top, len(model.classes))
    tally: Counter[Decision] = Counter()
    with open_pile(request.file, options, model) as (sheet, columns), ExitStack() as stack:
        added = _added_columns(sheet.columns, top, request.explain)
        if request.output and request.output.suffix.lower() == ".xlsx":
            check_fits(sheet.length(), len(sheet.columns) + len(added))
        predicted: Iterable[Batch] = (
            (rows, model.predict(texts, request.explain))
            for rows, texts in batches(sheet, columns, len(model.classes))
        )
        cutoff = Cutoff(confidence=request.confidence or 0)
        if request.precision:
            pile, predicted = _tallied(predicted, model, stack.enter_context(TemporaryFile()))
            cutoff = model.curve.cutoff(request.precision, pile)
        output = Output(
            [*sheet.columns, *added],
            [*(sheet.types or [pa.string()] * len(sheet.columns)), *added.values()],
            (_labelled(rows, prediction, cutoff, top, tally) for rows, prediction in predicted),
            sheet.from_excel,
            untyped=0 if sheet.types else len(sheet.columns),
        )
        if request.output:
            write_file(output, request.output)
        else:
            _print_csv(output)
    notify(*_summary(tally, model, cutoff))
    if request.output:
        notify(f"Saved {request.output}")


def _print_csv(output: Output) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    if sys.stdout.isatty():  # a terminal would obey control codes
        shown = ([[escaped(as_text(c)) for c in row] for row in rows] for rows in output.batches)
        output = replace(output, columns=list(map(escaped, output.columns)), batches=shown)
    write_csv(output, sys.stdout)
    sys.stdout.flush()


def _tallied(
    predicted: Iterable[Batch], model: Model, store: IO[bytes]
) -> tuple[np.ndarray, Iterator[Batch]]:
    """The cutoff depends on the whole pile, so the batches wait on disk until all are tallied."""
    pile, count = model.curve.tally(np.zeros(0)), 0
    for rows, prediction in predicted:
        pile += model.curve.tally(prediction.judged)
        pickle.dump((rows, prediction), store)
        count += 1
    store.seek(0)
    return pile, (pickle.load(store) for _ in range(count))


def _summary(tally: Counter[Decision], model: Model, cutoff: Cutoff) -> Iterator[str]:
    labelled, precision = tally[Decision.ACCEPTED], cutoff.precision
    share = labelled / max(tally.total(), 1)
    expected = (
        f"; {model.coverage(precision):.0%} was expected at this precision" if precision else ""
    )
    yield f"Labelled {labelled:,} of {counted(tally.total(), 'row')} ({share:.0%}){expected}."
    if precision and not model.cutoff(precision).coverage:
        yield f"The model cannot promise {precision:.0%}: {rows_that_would_help(model, precision)}."
    elif cutoff.familiar < 1:
        yield (
            f"About {1 - cutoff.familiar:.0%} of this pile is unlike the training texts, perhaps "
            "of no known class, so the cutoff was raised. For a surer promise, check some rows: "
            "wordsmooth review, then wordsmooth calibrate."
        )
    if precision and model.curve.source == "format 1":
        yield "This model of format 1 cannot judge a pile. Train or calibrate it again."
    reasons = {
        Decision.TOO_UNLIKE_TRAINING: "with too little in common with the training texts",
        Decision.NOTHING_KNOWN: "with nothing that the model knows",
    }
    for decision, reason in reasons.items():
        if tally[decision]:
            yield f"No label for {counted(tally[decision], 'row')} {reason}."


def _added_columns(existing: list[str], top: int, explain: bool) -> dict[str, pa.DataType]:
    """Our columns and their types. If any name is taken, all get the same number after them."""
    added = {"prediction": pa.string(), "confidence": pa.float64()}
    added |= suggestion_columns(top)
    if explain:
        added["explanation"] = pa.string()
    taken = set(map(name_key, existing))
    if not taken & set(added):
        return added
    number = next(n for n in itertools.count(2) if not taken & {f"{name}_{n}" for name in added})
    notify(
        f"The file already has columns of our names, so ours end in _{number}: prediction_{number}."
    )
    return {f"{name}_{number}": kind for name, kind in added.items()}


def _labelled(
    rows: list[list[Any]],
    prediction: Prediction,
    cutoff: Cutoff | None,
    top: int,
    tally: Counter[Decision],
) -> list[list[Any]]:
    tally.update(prediction.decisions(cutoff).tolist())
    suggested = suggestion_cells(prediction, max(top, 1))
    added = [prediction.answers(cutoff), suggested[1], *suggested[: 2 * top]]
    if prediction.explanations:
        added.append(np.concatenate([in_words(batch) for batch in prediction.explanations]))
    return [[*cells, *ours] for cells, *ours in zip(rows, *added, strict=True)]
