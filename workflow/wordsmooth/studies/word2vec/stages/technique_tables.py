from pathlib import Path

from wordsmooth.records import read_json, read_record
from wordsmooth.reporting.tables import write_table
from wordsmooth.studies.word2vec import tables
from wordsmooth.studies.word2vec.category_sets import GridSettings, plan_sets, set_members
from wordsmooth.studies.word2vec.outcome import SetOutcome


def run(
    scores: list[Path],
    categories: Path,
    grid: GridSettings,
    techniques: Path,
    different_topics: Path,
    same_topic: Path,
    category_sets: Path,
    comparisons: Path,
    summary: Path,
) -> None:
    """Write the second paper's Table 1, its figures' data and the comparisons."""
    labels = read_json(categories)["categories"]
    plan = plan_sets(labels, grid)
    outcomes = {tuple(set_members(p.stem, labels)): read_record(SetOutcome, p) for p in scores}
    write_table(
        tables.technique_table(plan[0].categories, outcomes[plan[0].categories]),
        techniques,
        "Accuracy beside the paper's Table 1, which does not name its categories.",
    )
    for use, path in {"different_topics": different_topics, "same_topic": same_topic}.items():
        write_table(
            tables.figure_table(plan, outcomes, use),
            path,
            "Mean, lowest and highest accuracy over the seeded category sets of each size.",
        )
    sets = tables.set_table(outcomes)
    across = [", ".join(s.categories) for s in plan if s.use == "different_topics"]
    sets.insert(2, "different_topics", sets.members.isin(across))
    write_table(sets, category_sets, "Accuracy on every set of categories.")
    compared = tables.comparison_table(outcomes)
    write_table(
        compared,
        comparisons,
        "Two techniques on each set. wins and losses count the texts that only one gets right; "
        "p_value is McNemar's, Holm-adjusted over the sets.",
    )
    write_table(
        tables.comparison_summary(compared),
        summary,
        "The mean difference in accuracy over all category sets, with its 95% interval, and the "
        "number of sets on which the technique is better or worse.",
    )
