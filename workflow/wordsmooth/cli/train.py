"""`wordsmooth train`."""

from dataclasses import dataclass, replace
from pathlib import Path

from wordsmooth.classifier.model.file import save_model
from wordsmooth.classifier.training.examples import MAX_CLASSES, Examples, checked_examples
from wordsmooth.cli.checking_sheets import write_suspects
from wordsmooth.cli.outputs import check_model_output, check_output
from wordsmooth.cli.terminal import notify, say
from wordsmooth.cli.train_summary import summary
from wordsmooth.errors import InputError
from wordsmooth.sheets.columns import joined_text, text_columns
from wordsmooth.sheets.labelled import Labelled, check_classes, read_labelled
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import name_key
from wordsmooth.sheets.writers import WRITERS
from wordsmooth.text.copies import copy_key
from wordsmooth.text.phrases import counted, some
from wordsmooth.threads import job_count

_FEW_LABELS = 2000


@dataclass(frozen=True)
class Request:
    files: list[Path]
    output: Path
    unlabelled: Path | None
    time: str | None
    group: str | None
    encoder: str | None
    distil: bool
    append: bool
    balanced: bool
    suspects: Path | None
    jobs: int | None


def run(request: Request, options: ReadOptions) -> None:
    inputs = [*request.files, request.unlabelled]
    check_model_output(request.output, inputs)
    if request.suspects:
        check_output(request.suspects, inputs, WRITERS)
    extras = {f: c for f, c in {"--time": request.time, "--group": request.group}.items() if c}
    data = read_labelled(request.files, options, extras, append=request.append)
    check_classes(data, MAX_CLASSES)
    if request.unlabelled:
        _add_unlabelled(data, request.unlabelled, options)
    examples = _examples(data)
    notify(*data.notices)

    from wordsmooth.classifier.training.train import (  # slow, so after the checks
        TrainingSettings,
        train,
    )

    settings = TrainingSettings(
        request.encoder,
        seed=0,
        jobs=job_count(request.jobs),
        balanced=request.balanced,
        distil=request.distil,
    )
    trained = train(examples, settings, lambda step: notify(f"{step}…"))
    columns = {"text": list(map(name_key, data.text_names)), "label": name_key(data.label_name)}
    model = replace(trained.model, notes=columns)
    save_model(model, request.output)
    if request.suspects:
        write_suspects(trained.suspects, data, model, request.suspects)
    say(*summary(trained, data, request.balanced), "", f"Saved {request.output}")
    if not request.encoder and len(data.texts) < _FEW_LABELS:
        notify(
            "With this few labels, an encoder is likely to add several points of accuracy. Run "
            "pip install '.[encoder]' in the wordsmooth folder, and add --encoder "
            "Xenova/all-MiniLM-L6-v2 (English; a 90 MB download)."
        )
    if request.suspects:
        say(
            f"Saved {counted(len(trained.suspects), 'likely wrong label')} to {request.suspects}. "
            "Correct its label column, and train again with it as the last file."
        )


def _add_unlabelled(data: Labelled, path: Path, options: ReadOptions) -> None:
    # The pile often lacks the other columns, so the flags are only a first choice here.
    with open_sheet(path, options, data.text_names) as sheet:
        columns = text_columns(sheet, (), data.text_names, None)
        texts = (joined_text(sheet.origin, number, cells, columns) for number, cells in sheet.rows)
        data.unlabelled += filter(None, texts)
        names = some([sheet.columns[column] for column in columns])
        data.notices += [*sheet.take_notices(), f"{sheet.name}: unlabelled text from {names}."]


def _examples(data: Labelled) -> Examples:
    for flag, values in data.extras.items():
        if "" in values:
            raise InputError(f"{data.places[values.index('')]}: the {flag} column is empty.")
    times = groups = None
    if "--time" in data.extras:
        from wordsmooth.sheets.times import time_ranks

        times = time_ranks(data.extras["--time"], data.places)
    if "--group" in data.extras:
        groups = list(map(copy_key, data.extras["--group"]))
    return checked_examples(data.texts, data.labels, data.unlabelled, times, groups)
