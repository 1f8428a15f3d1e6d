import numpy as np
import pandas as pd
import pytest

from wordsmooth.studies.claims import claim_table, reading_table
from wordsmooth.studies.word2vec.category_sets import GridSettings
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
        outcomes[("a", right.get("with", "") + str(number))] = SetOutcome(
            TECHNIQUES, rows, [True] * 6, 0
        )
    return judged(
        "word2vec/comparisons", comparison_table(outcomes, GridSettings([], ".", [], 1, 0, 0))
    )


def comparisons(*sets):
    return compared(*sets).verdict


def test_the_verdict_rests_on_pairs_across_topics_and_names_a_reading_that_flips_it():
    claim = compared(*[{"combined": 820}] * 20, *[{"combined": 780, "with": "a."}] * 30).loc[8]
    assert (claim.verdict, claim.reading) == ("holds", "pairs across topics")
    assert claim.other_readings == "does not hold for sets within a topic"


@pytest.mark.parametrize(
    ("low", "high", "verdict", "size"),
    [
        (0.01, 0.07, "holds", "matches"),
        (0.07, 0.09, "holds", "larger"),
        (-0.05, -0.01, "does not hold", "smaller"),
        (-0.01, 0.05, "inconclusive", "smaller"),
    ],
)
def test_the_interval_decides(low, high, verdict, size):
    summary = {"variant": ["none", "paper"], "macro_f": 0.5, "macro_f_best_on_test": 0.9}
    summary |= {"gain": (low + high) / 2, "gain_low": low, "gain_high": high}
    assert list(judged("smoothing/summary", summary).loc[2, ["verdict", "size"]]) == [verdict, size]


def test_a_claim_without_a_corpus_is_inconclusive():
    assert list(claim_table(reading_table([], {})).verdict) == ["inconclusive"] * 10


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
def test_accuracy_against_the_number_of_categories(slope, verdict):
    size = np.array([2, 2, 5, 5, 10, 10])
    sets = {"technique": "combined", "different_topics": True, "size": size, "kind": "", "seed": 0}
    sets["accuracy"] = 0.8 + slope * size + [0.01, -0.01] * 3
    assert verdicts("word2vec/category_sets", sets)[10] == verdict
