from pathlib import Path

from wordsmooth.corpora.table import BACKGROUND, EVALUATION
from wordsmooth.stages.parquet import read_part
from wordsmooth.stages.records import write_record
from wordsmooth.studies.folds import check_background, make_folds


def run(corpus: Path, count: int, seed: int, out: Path) -> None:
    """Assign the evaluation texts to folds, or refuse a corpus that is too small."""
    table = read_part(corpus, EVALUATION)
    folds = make_folds(table["text"].to_pylist(), table["label"].to_pylist(), count, seed)
    check_background(len(read_part(corpus, BACKGROUND)))
    write_record(folds, out)
