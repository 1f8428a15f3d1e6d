"""The sheets that a person fills in, and reading them back."""

from pathlib import Path

import pyarrow as pa

from wordsmooth.classifier.checked import NONE_OF_THESE
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.suspects import Suspect
from wordsmooth.cli.terminal import notify
from wordsmooth.errors import InputError
from wordsmooth.sheets.checking import LABEL, SOURCE, TEXT
from wordsmooth.sheets.labelled import Labelled, read_labelled
from wordsmooth.sheets.labels import label_key
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.output import Output, Rows
from wordsmooth.sheets.sheet import as_text
from wordsmooth.sheets.writers import write_file
from wordsmooth.text.phrases import counted, some


def write_checking_sheet(
    model: Model, rows: Rows, more: list[tuple[str, pa.DataType]], path: Path
) -> None:
    """Each row is a text, its label, the cells of the `more` columns, and where it came from."""
    columns = [(TEXT, pa.string()), (LABEL, pa.string()), *more, (SOURCE, pa.string())]
    output = Output(
        columns=[name for name, _ in columns],
        types=[kind for _, kind in columns],
        for_excel=True,
        choices={LABEL: list(dict.fromkeys([*map(as_text, model.classes), NONE_OF_THESE]))},
    )
    write_file(output, rows, path)


def write_suspects(suspects: list[Suspect], data: Labelled, model: Model, path: Path) -> None:
    rows = [
        [data.texts[row], data.labels[row], model.classes[best], round(odds, 4), data.places[row]]
        for row, best, odds in suspects
    ]
    more = [("suggestion_1", pa.string()), ("probability_1", pa.float64())]
    write_checking_sheet(model, rows, more, path)


def read_checked(path: Path, options: ReadOptions, model: Model) -> Labelled:
    """The labelled rows of a file, in the columns that the model remembers."""
    remembered = Labelled(model.notes.get("text", []), model.notes.get("label"))
    data = read_labelled([path], options, {}, remembered)
    labels, classes = list(dict.fromkeys(data.labels)), list(map(as_text, model.classes))
    if not set(map(label_key, labels)) & set(map(label_key, classes)):
        raise InputError(
            f"The column {data.label_name} holds {some(labels, 3)}, and the model knows "
            f"{some(classes, 3)}. Name the right column with --label."
        )
    notify(*data.notices)
    spelling = {label_key(name): name for name in classes}
    if loose := [
        label for label in labels if label not in classes and label_key(label) in spelling
    ]:
        notify(
            f"Took {some(loose)} for the model's {some([spelling[label_key(n)] for n in loose])}."
        )
    if data.unlabelled:
        notify(f"Left out {counted(len(data.unlabelled), 'row')} with no label.")
    return data
