from pathlib import Path

import pandas as pd

from wordsmooth.files.records import read_json
from wordsmooth.reporting.tables import write_table


def run(scores: list[Path], spellings: int, theta: float, l: float, seed: int, out: Path) -> None:
    """Gather the positive control's scores, from the smallest background to the largest."""
    table = pd.DataFrame(row for path in scores for row in read_json(path))
    seen = (table.low[table.method == "oracle"] > 0).all()
    write_table(
        table,
        out,
        f"Each word was given {spellings} spellings at random. gain is in macro-F over leaving "
        "them apart, with its 95% interval. oracle joins the true spellings; the others run at "
        f"θ = {theta} and l = {l}, on so many background texts. recovered is the share of a "
        "method's pairs that were planted, and covered the share of the evaluation tokens that are "
        f"in such a pair. From seed {seed}. The study {'can' if seen else 'cannot reliably'} see "
        f"a gain on this corpus: the oracle's is {'' if seen else 'not '}significant.",
    )
