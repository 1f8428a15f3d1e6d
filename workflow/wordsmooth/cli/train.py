"""`wordsmooth train`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from wordsmooth.classifier.estimate import Estimate, Suspect
from wordsmooth.classifier.examples import MAX_CLASSES, Examples, checked_examples
from wordsmooth.classifier.model import Model, job_count
from wordsmooth.classifier.model_file import save_model
from wordsmooth.cli.outputs import check_output
from wordsmooth.cli.terminal import notify, say
from wordsmooth.errors import InputError
from wordsmooth.sheets.columns import joined_text, text_columns
from wordsmooth.sheets.labelled import Labelled, check_classes, counted, read_labelled, some
from wordsmooth.sheets.listing import short
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import WORKBOOKS, open_sheet
from wordsmooth.sheets.sheet import name_key
from wordsmooth.sheets.writers import WRITERS
from wordsmooth.text.copies import copy_key

_SHOWN = 5
_ASSUMES = {
    "random": "It assumes that new texts are like a random sample of these. If they will come "
    "later, or from other sources, pass --time COL or --group COL for a fairer estimate.",
    "time": "It comes from predicting the latest rows from earlier ones, so it assumes that texts "
    "keep changing at that pace.",
    "group": "It comes from predicting whole groups from the others, so it assumes that new texts "
    "come from new groups like these.",
    "time and group": "It comes from predicting the latest rows of new groups from earlier rows.",
}


@dataclass(frozen=True)
class Request:
    files: list[Path]
    output: Path
    unlabelled: Path | None
    time: str | None
    group: str | None
    encoder: str | None
    jobs: int | None


def run(request: Request, options: ReadOptions) -> None:
    check_output(request.output, [*request.files, request.unlabelled])
    if request.output.suffix.lower() in (*WRITERS, *WORKBOOKS):
        raise InputError(
            f"-o names the model, and {request.output} looks like a table. Try -o my.model."
        )
    extras = {f: c for f, c in {"--time": request.time, "--group": request.group}.items() if c}
    data = read_labelled(request.files, options, extras)
    check_classes(data, MAX_CLASSES)
    if request.unlabelled:
        _add_unlabelled(data, request.unlabelled, options)
    examples = _examples(data)
    notify(*data.notices)

    from wordsmooth.classifier.training import TrainingSettings, train  # slow, so after the checks

    settings = TrainingSettings(request.encoder, seed=0, jobs=job_count(request.jobs))
    trained = train(examples, settings, lambda step: notify(f"{step}…"))
    columns = {"text": list(map(name_key, data.text_names)), "label": name_key(data.label_name)}
    model = replace(trained.model, notes=columns)
    save_model(model, request.output)
    also = f", and {counted(len(data.unlabelled), 'unlabelled text')}" if data.unlabelled else ""
    say(f"Trained on {counted(len(data.texts), 'row')} in {len(model.classes):,} classes{also}.")
    if model.estimate:
        say(*_trust(model, model.estimate), *_suspects(trained.suspects, data, model))
    else:
        say("There are too few rows to estimate the accuracy.")
    say("", f"Saved {request.output}")


def _add_unlabelled(data: Labelled, path: Path, options: ReadOptions) -> None:
    # The pile often lacks the other columns, so the flags are only a first choice here.
    with open_sheet(path, options, data.text_names) as sheet:
        columns = text_columns(sheet, (), data.text_names, None)
        texts = (joined_text(sheet, number, cells, columns) for number, cells in sheet.rows)
        data.unlabelled += filter(None, texts)
        names = some([sheet.columns[column] for column in columns])
        data.notices += [*sheet.notices, f"{sheet.name}: unlabelled text from {names}."]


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


def _trust(model: Model, estimate: Estimate) -> Iterator[str]:
    from wordsmooth.studies.significance import share_interval

    low, high = share_interval(round(estimate.accuracy * estimate.texts), estimate.texts)
    yield ""
    yield (
        f"Expected accuracy: {estimate.accuracy:.1%} (likely {low:.0%} to {high:.0%}); "
        f"macro-F {estimate.macro_f:.3f}; from {counted(estimate.texts, 'held-out row')}."
    )
    yield _ASSUMES[estimate.method]
    yield ""
    for precision in (0.9, 0.95):
        coverage = model.curve.cutoff(precision).coverage
        share = (
            f"about {coverage:.0%} of texts" if coverage else "no texts yet; that takes more labels"
        )
        yield f"At {precision:.0%} precision (--precision {precision}) it can label {share}."
    classes = list(zip(estimate.f_scores, model.classes, model.sizes, strict=True))
    if scored := sorted((f, name, size) for f, name, size in classes if f is not None):
        yield ""
        yield "Weakest classes (F runs from 0 to 1):"
        yield from (
            f"  {f:.2f}  {short(name)} ({counted(size, 'row')})"
            for f, name, size in scored[:_SHOWN]
        )
    if unscored := [name for f, name, _ in classes if f is None]:
        yield f"Kept, but cannot be scored for want of rows: {some(unscored)}."


def _suspects(suspects: list[Suspect], data: Labelled, model: Model) -> Iterator[str]:
    if sure := [suspect for suspect in suspects[:_SHOWN] if suspect.confidence > 0.9]:
        yield ""
        yield "Labels worth a second look:"
        for row, suggestion, _ in sure:
            yield (
                f"  {data.places[row]}: “{short(data.texts[row], 60)}” is "
                f"{short(data.labels[row])}, but looks like {short(model.classes[suggestion])}"
            )
