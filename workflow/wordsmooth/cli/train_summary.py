"""What `wordsmooth train` says of the model that it made."""

from collections.abc import Iterator

from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.suspects import Suspect
from wordsmooth.sheets.labelled import Labelled
from wordsmooth.text.phrases import counted, short, some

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


def summary(model: Model, suspects: list[Suspect], data: Labelled) -> Iterator[str]:
    also = f", and {counted(len(data.unlabelled), 'unlabelled text')}" if data.unlabelled else ""
    yield f"Trained on {counted(len(data.texts), 'row')} in {len(model.classes):,} classes{also}."
    if model.estimate:
        yield from _trust(model, model.estimate)
        yield from _suspects(suspects, data, model)
    else:
        yield "There are too few rows to estimate the accuracy."


def _trust(model: Model, estimate: Estimate) -> Iterator[str]:
    from wordsmooth.stats.significance import share_interval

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
