"""`wordsmooth train`."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.model.file import save_model
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.tasks.single_label import SingleLabel
from wordsmooth.classifier.tasks.task import Suspect
from wordsmooth.cli.answer_columns import suggestion_columns
from wordsmooth.cli.checking_sheets import refuse_to_overwrite, write_checking_sheet, written
from wordsmooth.cli.outputs import check_model_output, check_output
from wordsmooth.cli.summary import summary
from wordsmooth.cli.terminal import notify, say
from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.parallel import job_count
from wordsmooth.sheets.columns import joined_text, text_columns
from wordsmooth.sheets.labels.checks import check_classes, check_recurring
from wordsmooth.sheets.labels.reading import read_labelled
from wordsmooth.sheets.labels.rows import Labelled
from wordsmooth.sheets.labels.spelling import JOINER
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.writers import WRITERS
from wordsmooth.text.copies import copy_key
from wordsmooth.text.phrases import counted, some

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
        refuse_to_overwrite(request.suspects, only_random=True)
    extras = {f: c for f, c in {"--time": request.time, "--group": request.group}.items() if c}
    data = read_labelled(request.files, options, extras, append=request.append)
    advice = check_classes(data, (Multilabel if data.multilabel else SingleLabel).most_classes)
    if not request.append:
        check_recurring(data)
    if request.unlabelled:
        _add_unlabelled(data, request.unlabelled, options)
    dataset = _examples(data)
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
    trained = train(dataset, settings, lambda step: notify(f"{step}…"))
    model = replace(trained.model, notes=asdict(data.layout))
    save_model(model, request.output)
    if request.suspects:
        _write_suspects(trained.suspects, data, dataset, request.suspects)
    say(*summary(trained, data, dataset, request.balanced), "", f"Saved {request.output}")
    if advice:  # after the summary, where it will be seen
        notify(advice)
    if not request.encoder and len(data.rows) < _FEW_LABELS:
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
    with open_sheet(path, options, data.layout.text) as sheet:
        columns = text_columns(sheet, ReadOptions(), data.layout.text)
        texts = (joined_text(sheet.origin, number, cells, columns) for number, cells in sheet.rows)
        data.unlabelled += filter(None, texts)
        names = some([sheet.columns[column] for column in columns])
        data.notices += [*sheet.take_notices(), f"{sheet.name}: unlabelled text from {names}."]


def _examples(data: Labelled) -> Dataset:
    extras = data.extras
    for flag, values in extras.items():
        if "" in values:
            raise InputError(f"{data.places[values.index('')]}: the {flag} column is empty.")
    times = groups = None
    if "--time" in extras:
        from wordsmooth.sheets.times import time_ranks

        times = time_ranks(extras["--time"], data.places)
    if "--group" in extras:
        groups = list(map(copy_key, extras["--group"]))
    labels, parents = data.labels, None
    if data.multilabel and (unfit := {n for n in data.sizes if JOINER.strip() in n}):
        raise InputError(
            "A semicolon separates the predicted labels, so none may hold one: "
            f"{some(sorted(unfit))}."
        )
    if data.layout.parent:
        labels, parents = _with_parents(data)
    return Dataset.of(data.texts, labels, data.unlabelled, times, groups, parents=parents)


def _with_parents(data: Labelled) -> tuple[list[Any], list[Any]]:
    """Each row's labels, and a parent for each of them."""
    rows = data.pairs()
    classes = dict.fromkeys(chain.from_iterable(rows))
    if orphans := [label for label, parent in classes if parent is None]:
        data.notices.append(f"With no parent in any row, each is its own: {some(orphans)}.")
    if twice := [label for label, uses in Counter(n for n, _ in classes).items() if uses > 1]:
        data.notices.append(f"Under several parents, and so a class under each: {some(twice)}.")
    labels = [[label for label, _ in row] if data.multilabel else row[0][0] for row in rows]
    return labels, [[parent or label for label, parent in row] for row in rows]


def _write_suspects(suspects: list[Suspect], data: Labelled, dataset: Dataset, path: Path) -> None:
    task = dataset.task
    rows = [
        [
            data.rows[row].text,
            written(task, dataset.classes_of(row)),
            written(task, suggestion),
            round(confidence, 4),
            data.rows[row].place,
        ]
        for row, suggestion, confidence in suspects
    ]
    write_checking_sheet(task, rows, list(suggestion_columns(1).items()), path)
