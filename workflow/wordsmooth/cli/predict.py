"""`wordsmooth predict`."""

import io
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from wordsmooth.classifier.model.explanation import Explanation
from wordsmooth.classifier.model.file import load_model
from wordsmooth.classifier.model.precision import Cutoff
from wordsmooth.classifier.model.prediction import Decision, Prediction
from wordsmooth.cli.outputs import check_output
from wordsmooth.cli.terminal import notify
from wordsmooth.sheets.columns import joined_text, text_columns
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import Sheet, name_key
from wordsmooth.sheets.writers import WRITERS, Output, write_csv, write_file
from wordsmooth.text.phrases import counted, some

_SUGGESTIONS_WHEN_ABSTAINING = 3
_EXPLAINED_WORDS = 6
# A batch ends at this many cells, class scores or characters, so memory is flat in the rows.
_CELLS, _SCORES, _CHARACTERS = 100_000, 2_000_000, 2_000_000


@dataclass(frozen=True)
class Request:
    model: Path
    file: Path
    output: Path | None
    top: int | None
    precision: float | None
    explain: bool


def run(request: Request, options: ReadOptions) -> None:
    if request.output:
        check_output(request.output, [request.file, request.model], WRITERS)
    model = load_model(request.model)
    cutoff = None if request.precision is None else model.curve.cutoff(request.precision)
    top = min(request.top or (_SUGGESTIONS_WHEN_ABSTAINING if cutoff else 0), len(model.classes))
    remembered = model.notes.get("text", [])
    tally: Counter[Decision] = Counter()
    with open_sheet(request.file, options, remembered) as sheet:
        columns = text_columns(sheet, options.text, remembered, options.label)
        notify(
            *sheet.notices, f"{sheet.name}: text from {some([sheet.columns[c] for c in columns])}."
        )
        added = _added_columns(sheet.columns, top, request.explain)
        output = Output(
            [*sheet.columns, *added],
            [*(sheet.types or [pa.string()] * len(sheet.columns)), *added.values()],
            (
                _labelled(rows, model.predict(texts, request.explain), cutoff, top, tally)
                for rows, texts in _batches(sheet, columns, len(model.classes))
            ),
            sheet.from_excel,
        )
        if request.output:
            write_file(output, request.output)
        else:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            write_csv(output, sys.stdout)
            sys.stdout.flush()

    labelled, unknown = tally[Decision.ACCEPTED], tally[Decision.NOTHING_KNOWN]
    share = labelled / max(tally.total(), 1)
    summary = f"Labelled {labelled:,} of {counted(tally.total(), 'row')} ({share:.0%})"
    notify(
        f"{summary}; {cutoff.coverage:.0%} was expected at this precision."
        if cutoff
        else f"{summary}."
    )
    if unknown:
        notify(f"No label for {counted(unknown, 'row')} with nothing that the model knows.")
    if request.output:
        notify(f"Saved {request.output}")


def _added_columns(existing: list[str], top: int, explain: bool) -> dict[str, pa.DataType]:
    """Our columns and their types. If any name is taken, all get the same number after them."""
    added = {"prediction": pa.string(), "confidence": pa.float64()}
    for rank in range(1, top + 1):
        added |= {f"suggestion_{rank}": pa.string(), f"probability_{rank}": pa.float64()}
    if explain:
        added["explanation"] = pa.string()
    taken = set(map(name_key, existing))
    if not taken & set(added):
        return added
    number = next(n for n in count(2) if not taken & {f"{name}_{n}" for name in added})
    notify(
        f"The file already has columns of our names, so ours end in _{number}: prediction_{number}."
    )
    return {f"{name}_{number}": kind for name, kind in added.items()}


def _batches(
    sheet: Sheet, columns: list[int], classes: int
) -> Iterator[tuple[list[list[Any]], list[str]]]:
    most = max(1, min(_CELLS // len(sheet.columns), _SCORES // classes))
    rows, texts, characters = [], [], 0
    for number, cells in sheet.rows:
        rows.append(cells)
        texts.append(joined_text(sheet, number, cells, columns))
        characters += len(texts[-1])
        if len(rows) == most or characters > _CHARACTERS:
            yield rows, texts
            rows, texts, characters = [], [], 0
    if rows:
        yield rows, texts


def _labelled(
    rows: list[list[Any]],
    prediction: Prediction,
    cutoff: Cutoff | None,
    top: int,
    tally: Counter[Decision],
) -> list[list[Any]]:
    tally.update(prediction.decisions(cutoff).tolist())
    labels, probabilities = prediction.top(max(top, 1))
    rounded = np.where(np.isnan(probabilities), np.array(None), probabilities.round(4))
    added = [prediction.answers(cutoff), rounded[:, 0]]
    added += [column[:, rank] for rank in range(top) for column in (labels, rounded)]
    if prediction.explanations:
        added.append(np.array(list(map(_in_words, prediction.explanations)), dtype=object))
    return [[*cells, *ours] for cells, *ours in zip(rows, *added, strict=True)]


def _in_words(why: Explanation) -> str | None:
    """The words that mattered most, and what else makes up the best label's score."""
    if not why.words and not why.encoder:
        return None
    chosen = set(sorted(why.words, key=lambda word: -abs(why.words[word]))[:_EXPLAINED_WORDS])
    parts = {word: share for word, share in why.words.items() if word in chosen}
    rest = sum(why.words.values()) - sum(parts.values())
    parts |= {"(other words)": rest, "(encoder)": why.encoder, "(bias)": why.bias}
    return "; ".join(f"{word} {share:+.2f}" for word, share in parts.items() if abs(share) >= 0.005)
