from pathlib import Path

from wordsmooth.files.records import read_json
from wordsmooth.reporting.tables import write_table
from wordsmooth.studies.smoothing.run import read_runs
from wordsmooth.studies.smoothing.specifications import tables
from wordsmooth.studies.smoothing.specifications.draws import Draw


def run(
    scores: list[Path],
    grid: list[Path],
    folds: Path,
    settings: Draw,
    seed: int,
    specifications: Path,
    specification_choices: Path,
) -> None:
    """Gather the combinations. `grid` has the study's own scores, made with `settings`."""
    (own,) = read_runs(grid, [folds], [seed])
    drawn = [row for path in scores for row in read_json(path)]
    table = tables.specification_table([*drawn, *tables.tuned_on_test(own, settings)])
    write_table(
        table,
        specifications,
        f"{tables.finding(table)} A valid baseline differs only in the smoothing. margin is half "
        f"the gain's 95% interval. From seed {seed}.",
    )
    write_table(
        tables.choice_table(table),
        specification_choices,
        "The valid combinations' gains under each value of each choice, and how many reach a "
        "quarter of the paper's gain.",
    )
