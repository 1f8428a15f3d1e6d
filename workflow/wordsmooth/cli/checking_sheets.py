"""The sheets that a person fills in, and reading them back."""

from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

import pyarrow as pa

from wordsmooth.classifier.data.checked import CheckedSample, matched
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.cli.terminal import notify
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.columns import LABEL, SOURCE, TEXT
from wordsmooth.sheets.labels.reading import read_labelled
from wordsmooth.sheets.labels.rows import Labelled, Layout
from wordsmooth.sheets.labels.spelling import JOINER, NONE_OF_THESE, label_key
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.sheet import Output, Rows, as_text
from wordsmooth.sheets.writers import write_file
from wordsmooth.text.phrases import counted, some


def written(task: Task, classes: Iterable[int]) -> str:
    """A cell that names these classes, and reads back as them."""
    return JOINER.join(as_text(task.names[code]) for code in sorted(classes)) or NONE_OF_THESE


def write_checking_sheet(
    task: Task, rows: Rows, more: list[tuple[str, pa.DataType]], path: Path
) -> None:
    """Each row is a text, its label, the cells of the `more` columns, and where it came from."""
    columns = [(TEXT, pa.string()), (LABEL, pa.string()), *more, (SOURCE, pa.string())]
    output = Output(
        columns=[name for name, _ in columns],
        types=[kind for _, kind in columns],
        for_excel=True,
        choices={LABEL: list(dict.fromkeys([*map(as_text, task.names), NONE_OF_THESE]))},
        only_choices=not task.multilabel,
    )
    write_file(output, rows, path)


def read_checked(
    path: Path, options: ReadOptions, model: Model, extras: Mapping[str, str] | None = None
) -> tuple[CheckedSample, Labelled]:
    """The labelled rows of a file, in the columns that the model remembers."""
    remembered = Labelled(Layout(**model.notes), model.task.multilabel)
    data = read_labelled([path], options, extras or {}, remembered)
    labels = list(dict.fromkeys(chain.from_iterable(data.answers)))
    classes = list(dict.fromkeys(map(as_text, model.classes + model.task.names)))
    spelling = {label_key(name): name for name in classes}
    if not set(map(label_key, labels)) & set(spelling):
        raise InputError(
            f"The column {data.label_names} holds {some(labels, 3)}, and the model knows "
            f"{some(classes, 3)}. Name the right column with --label."
        )
    notify(*data.notices)
    if loose := [n for n in labels if n not in classes and label_key(n) in spelling]:
        notify(
            f"Took {some(loose)} for the model's {some([spelling[label_key(n)] for n in loose])}."
        )
    if data.unlabelled:
        notify(f"Left out {counted(len(data.unlabelled), 'row')} with no label.")
    return matched(model.task, data.texts, data.pairs()), data
