from dataclasses import replace
from itertools import islice
from pathlib import Path

import pandas as pd

from wordsmooth.files.records import read_json, read_records
from wordsmooth.reporting.tables import over_seeds, write_table
from wordsmooth.studies.word2vec import tables
from wordsmooth.studies.word2vec.all_pairs import all_pairs_table
from wordsmooth.studies.word2vec.category_sets import GridSettings, job_names, plan_sets
from wordsmooth.studies.word2vec.outcome import SetOutcome


def run(
    scores: list[Path],
    categories: Path,
    grid: GridSettings,
    seeds: list[int],
    techniques: Path,
    by_seed: Path,
    different_topics: Path,
    same_topic: Path,
    category_sets: Path,
    comparisons: Path,
    summary: Path,
    all_pairs: Path,
) -> None:
    """Write the paper's Table 1, its figures' data and the comparisons.

    `scores` has each seed's jobs in turn.
    """
    labels, files = read_json(categories)["categories"], iter(scores)
    runs, set_tables, comparison_tables = [], [], []
    for seeded in (replace(grid, seed=seed) for seed in seeds):
        plan = plan_sets(labels, seeded)
        jobs = islice(files, len(job_names(plan, labels)))
        scored = {tuple(o.members): o for job in jobs for o in read_records(SetOutcome, job)}
        outcomes = {planned.categories: scored[planned.categories] for planned in plan}
        runs.append((plan, outcomes))
        found = tables.set_table(outcomes, seeded)
        tables.technique_table(found)  # refuses a corpus that cannot be scored
        across = [", ".join(s.categories) for s in plan if s.use == "different_topics"]
        found.insert(2, "different_topics", found.members.isin(across))
        set_tables.append(found)
        comparison_tables.append(tables.comparison_table(outcomes, seeded, labels))
    sets, compared, note = pd.concat(set_tables), pd.concat(comparison_tables), over_seeds(seeds)
    table_1 = tables.technique_table(sets)
    write_table(
        table_1,
        techniques,
        "Accuracy beside the paper's Table 1, which does not name its categories. "
        f"{tables.table_1_note(table_1, sets)}{note}",
    )
    first = sets.loc[sets["set"] == 1, ["seed", "technique", "accuracy"]]
    write_table(first, by_seed, "Accuracy on Table 1's categories, for each seed.")
    for use, path in {"different_topics": different_topics, "same_topic": same_topic}.items():
        write_table(
            tables.figure_table(runs, use),
            path,
            f"Mean, lowest and highest accuracy over the category sets of each size. {note}",
        )
    write_table(sets, category_sets, "Accuracy on every set of categories.")
    write_table(
        compared,
        comparisons,
        "Two techniques on each set. wins and losses count the texts that only one gets right; "
        "p_value is McNemar's, Holm-adjusted over a seed's sets.",
    )
    write_table(
        tables.comparison_summary(compared),
        summary,
        "The mean difference in accuracy, with a 95% interval that resamples the categories, and "
        "the number of distinct sets on which the technique is better or worse. There is no "
        f"interval where a set holds most of the categories. {note}",
    )
    write_table(
        all_pairs_table([list(outcomes.values()) for _, outcomes in runs], len(labels)),
        all_pairs,
        "The mean difference in accuracy over the pairs of categories, with a 95% interval that "
        f"resamples the test texts. It speaks of these pairs alone. {note}",
    )
