from pathlib import Path

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.files.records import write_json
from wordsmooth.studies.smoothing.overlap import OverlapSettings, overlap, sample_pair
from wordsmooth.text.nouns import load_tagger, nouns


def run(
    short: Path, whole: Path, tagger: str, folder: Path | None, settings: OverlapSettings, out: Path
) -> None:
    """Measure the noun overlap of two samples, as whole texts and as their openings."""
    pipeline = load_tagger(str(folder or tagger))
    texts = {"whole": read_parquet(whole)["text"], "opening": read_parquet(short)["text"]}
    samples = sample_pair(texts["opening"].to_pylist(), settings)
    rows = []
    for kind, column in texts.items():
        first, second = (nouns(column.take(sample).to_pylist(), pipeline) for sample in samples)
        rows.append(
            {
                "kind": kind,
                "repeat": settings.repeat + 1,
                **overlap(first, second),
                "seed": settings.seed,
            }
        )
    write_json(rows, out)
