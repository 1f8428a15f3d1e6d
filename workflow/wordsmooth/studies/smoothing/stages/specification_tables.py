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
    specification_tests: Path,
) -> None:
    """Gather the combinations. `grid` has the study's own scores, made with `settings`."""
    (own,) = read_runs(grid, [folds], [seed])
    drawn = [row for path in scores for row in read_json(path)]
    rows = [*drawn, *tables.tuned_on_test(own, settings)]
    table = tables.specification_table(rows, settings["tokens"])
    untagged = " This corpus has no tagger, so its words stand in for nouns."
    write_table(
        table.drop(columns="fold_gains"),
        specifications,
        f"{tables.finding(table)} A faithful combination obeys all that the paper fixes."
        f"{untagged * (settings['tokens'] == 'words')} A valid baseline differs only in the "
        f"smoothing. margin is half the gain's 95% interval. From seed {seed}.",
    )
    write_table(
        tables.choice_table(table),
        specification_choices,
        "Under each value of each choice, the gains of the valid combinations that replace a word, "
        "and how many reach a quarter of the paper's gain.",
    )
    write_table(
        tables.joint_test_table(table),
        specification_tests,
        "The mean gain of the valid combinations that replace a word. Its 95% interval takes those "
        "that share vectors as one observation; with one draw, it speaks of those vectors alone. "
        "The last columns count the combinations that are significant on their own, after Holm's "
        "adjustment.",
    )
