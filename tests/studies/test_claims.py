from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from wordsmooth.stats.significance import t_test
from wordsmooth.studies.claims import claim_table, reading_table
from wordsmooth.studies.word2vec.category_sets import GridSettings
from wordsmooth.studies.word2vec.intervals import mean_over_sets
from wordsmooth.studies.word2vec.outcome import SetOutcome
from wordsmooth.studies.word2vec.tables import comparison_table

TECHNIQUES = ["w2v_sum", "tfidf_all_words", "tfidf", "w2v_weighted", "combined", "combined_scaled"]


def judged(name, table):
    return claim_table(reading_table(["c"], {f"c/{name}": pd.DataFrame(table)})).set_index("number")


def verdicts(name, table):
    return judged(name, table).verdict


def compared(*sets):
    """Each set gives some techniques' right answers out of 1,000; the others have 800."""
    outcomes = {}
    for number, right in enumerate(sets):
        rows = np.array([np.arange(1000) < right.get(name, 800) for name in TECHNIQUES])
        members = (f"a.{number}", right.get("with", "b") + f"{number}x")
        outcomes[members] = SetOutcome(list(members), TECHNIQUES, rows, [True] * 6, 0)
    categories = [category for members in outcomes for category in members]
    table = comparison_table(outcomes, GridSettings([], ".", [], 1, 0, 0), categories)
    return judged("word2vec/comparisons", table)


def comparisons(*sets):
    return compared(*sets).verdict


def test_the_verdict_rests_on_pairs_across_topics_and_names_a_reading_that_flips_it():
    claim = compared(*[{"combined": 820}] * 20, *[{"combined": 780, "with": "a."}] * 30).loc[8]
    assert (claim.verdict, claim.reading) == ("holds", "pairs across topics")
    assert claim.other_readings == "does not hold for sets within a topic"


@pytest.mark.parametrize(
    ("low", "high", "verdict", "size", "finding"),
    [
        (0.01, 0.07, "holds", "matches", "reproduces"),
        (0.07, 0.09, "holds", "larger", "reproduces"),
        (-0.05, -0.01, "does not hold", "smaller", "does not reproduce"),
        (-0.01, 0.05, "inconclusive", "smaller", "does not reproduce"),
        (-0.01, 0.07, "inconclusive", "matches", "is not settled"),
    ],
)
def test_the_interval_decides(low, high, verdict, size, finding):
    summary = {"variant": ["none", "paper"], "macro_f": 0.5, "macro_f_best_on_test": 0.9}
    summary |= {"gain": (low + high) / 2, "gain_low": low, "gain_high": high}
    assert list(judged("smoothing/summary", summary).loc[2, ["verdict", "size", "finding"]]) == [
        verdict,
        size,
        finding,
    ]


def test_a_claim_without_a_corpus_is_inconclusive():
    assert list(claim_table(reading_table([], {})).verdict) == ["inconclusive"] * 14


@pytest.mark.parametrize(
    ("gains", "verdict"), [(22, "holds"), (14, "inconclusive"), (3, "does not hold")]
)
def test_most_categories_means_clearly_more_than_half(gains, verdict):
    scores = {"none": 0.5, "paper": [0.6] * gains + [0.4] * (24 - gains) + [0.6], "p_paper": 0.5}
    assert verdicts("smoothing/f_scores", scores)[3] == verdict
    assert judged("smoothing/f_scores", scores).detail[3] == f"{gains} of 24 categories"


@pytest.mark.parametrize(
    ("scores", "expected"),
    [((0.3, 0.6, 0.5), ["holds", "holds"]), ((0.5, 0.6, 0.7), ["does not hold"] * 2)],
)
def test_the_claims_about_theta(scores, expected):
    table = pd.DataFrame({"variant": ["none"] + ["paper"] * 3, "theta": [np.nan, 0.5, 0.65, 0.9]})
    table["macro_f"] = [0.4, *scores]
    for fold in range(1, 6):
        table[f"fold_{fold}"] = table.macro_f + np.random.default_rng(fold).normal(0, 0.005, 4)
    assert list(verdicts("smoothing/theta", table)[[4, 5]]) == expected


def test_one_significant_counter_example_breaks_an_always_claim():
    wins = [{"w2v_weighted": 850 + n} for n in range(20)]
    assert comparisons(*wins, {"w2v_weighted": 798})[7] == "holds"
    assert (
        "worse on 1 of 21 sets, by up to 0.002" in compared(*wins, {"w2v_weighted": 798}).caveat[7]
    )
    assert comparisons(*wins, {"w2v_weighted": 770})[7] == "does not hold"


def test_one_clearly_large_loss_breaks_the_claim_that_losses_are_small():
    small = [{"combined": 799 - n % 2} for n in range(40)]
    assert list(comparisons(*small)[[8, 9]]) == ["does not hold", "holds"]
    assert comparisons(*small, {"combined": 750})[9] == "does not hold"


@pytest.mark.parametrize(("slope", "verdict"), [(-0.01, "holds"), (0.01, "does not hold")])
def test_accuracy_and_the_gap_between_techniques_against_the_number_of_categories(slope, verdict):
    sets = pd.DataFrame(
        {"set": number, "size": size, "technique": name, "accuracy": 0.5 + lead}
        for number, size in enumerate([2, 2, 5, 5, 10, 10])
        for name in TECHNIQUES
        for lead in [(0.2 + slope * size + 0.01 * (-1) ** number) * (name == "combined")]
    ).assign(different_topics=True, kind="", seed=0)
    assert list(verdicts("word2vec/category_sets", sets)[[10, 14]]) == [verdict] * 2


def test_the_combination_is_judged_against_each_of_its_rivals():
    sets = [
        {"combined": 820 + n % 3, "w2v_weighted": 780, "tfidf_all_words": 840} for n in range(9)
    ]
    found = compared(*sets)
    assert list(found.verdict[[11, 12, 13]]) == ["holds", "holds", "does not hold"]
    assert set(found["size"]) == {""}
    assert list(found.index[found.central]) == [2, 8] == [found.index[0], found.index[5]]


def test_an_interval_over_all_pairs_holds_the_mean_of_new_newsgroups_as_often_as_it_says():
    """A pair's difference is mostly its two groups' effects, which a t-test over pairs ignores."""
    pairs, rng, held, naive = (
        np.array(list(combinations(range(20), 2))),
        np.random.default_rng(0),
        0,
        0,
    )
    sets = pd.DataFrame({"categories": [f"{a} {b}" for a, b in pairs], "seed": 0})
    for _ in range(200):
        values = rng.normal(size=20)[pairs].sum(axis=1) + rng.normal(size=len(pairs))
        held += mean_over_sets(sets, pd.Series(values)).p_value > 0.05
        naive += t_test(values).p_value > 0.05
    assert naive < 140 < 184 <= held < 200
