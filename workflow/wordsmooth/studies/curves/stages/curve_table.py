from pathlib import Path

from wordsmooth.records import read_record
from wordsmooth.reporting.tables import write_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.curves.outcome import Curve
from wordsmooth.studies.curves.tables import curve_table


def run(curves: list[Path], folds: Path, out: Path) -> None:
    """Gather the learning curves."""
    write_table(
        curve_table([read_record(Curve, path) for path in curves], read_record(Folds, folds)),
        out,
        "Macro-F by the number of labelled texts, with the gain over none. paper also uses the "
        "background's labels; background_labels is a plain SVM trained on those labels too.",
    )
