import numpy as np
import pandas as pd
import pytest

from made_up import TICKETS, survey, topical_corpus
from wordsmooth import ShortTextClassifier
from wordsmooth.benchmark.measure import Measurement
from wordsmooth.benchmark.promises import outcome
from wordsmooth.benchmark.several_labels import best_cutoff
from wordsmooth.benchmark.tables import (
    calibration_error,
    gain_table,
    mean_table,
    promise_table,
    score_table,
)
from wordsmooth.reporting.tables import read_table
from wordsmooth.wiring.benchmark_sets import benchmark_sets


def test_the_calibration_error_matches_a_worked_example():
    confidence, right = np.array([0.9, 0.9, 0.5, 0.5]), np.array([True, True, False, False])
    assert calibration_error(confidence, right) == pytest.approx((0.1 + 0.5) / 2)


def measured(right, confidence=np.nan, cutoff=None, seconds=1.0):
    truth = np.arange(len(right)) % 2
    costs = {"train_seconds": seconds, "texts_per_second": 100 / seconds}
    confidence = np.broadcast_to(confidence, truth.shape)
    accepted = None if cutoff is None else confidence >= cutoff
    return Measurement(
        truth, np.where(right, truth, 1 - truth), confidence, accepted, costs, [], np.nan
    )


def test_precision_and_coverage_match_a_worked_example():
    # Surest first: 19 right, 1 wrong, 5 right and 15 wrong. The first 25 are 96% right.
    right = np.repeat([True, False, True, False], [19, 1, 5, 15])
    confidence = np.linspace(0.99, 0.6, 40)
    runs = {("a", "m"): measured(right, confidence, confidence[29]), ("a", "n"): measured(right)}
    ours, silent = score_table(runs).itertuples()
    assert (ours.accuracy, ours.precision, ours.coverage) == (24 / 40, 24 / 30, 30 / 40)
    assert ours.coverage_in_hindsight == 25 / 40
    assert np.isnan([silent.precision, silent.coverage, silent.coverage_in_hindsight]).all()


def test_means_are_arithmetic_for_scores_and_geometric_for_speeds():
    runs = {
        ("a", "m"): measured(np.arange(10) < 6, seconds=1.0),
        ("few", "m"): measured(np.arange(10) < 10, seconds=100.0),
    }
    (row,) = mean_table(score_table(runs), with_unlabelled=["few"]).itertuples()
    assert (row.accuracy, row.accuracy_without_unlabelled_sets) == pytest.approx((0.8, 0.6))
    assert (row.train_seconds, row.texts_per_second) == pytest.approx((10, 10))


def test_a_gain_has_the_interval_of_a_paired_comparison():
    # 100 of 1,000 texts differ, all one way: the standard error is sqrt(.1 * .9 / 1000) = .0095.
    runs = {
        ("a", "wordsmooth"): measured(np.arange(1000) < 700),
        ("a", "word_char_svm"): measured(np.arange(1000) < 600),
        ("b", "wordsmooth"): measured(np.arange(1000) < 700),
    }
    (row,) = gain_table(runs, seed=0).itertuples()
    assert (row.accuracy_gain, row.macro_f_gain) == pytest.approx((0.1, 0.1))
    assert (row.accuracy_low, row.accuracy_high) == pytest.approx((0.0814, 0.1186), abs=0.003)


def test_a_miss_is_over_two_points_short_and_labelling_nothing_is_none():
    runs = pd.DataFrame({"precision": [0.95, 0.885, 0.865, np.nan], "coverage": [0.2, 0.2, 0.4, 0]})
    runs = runs.assign(set="a", case="b", expected_accuracy=0.5, accuracy=0.5)
    (row,) = promise_table(runs, 0.9).itertuples()
    assert (row.runs, row.misses) == (4, 1)
    assert (row.precision, row.coverage) == pytest.approx((0.9, 0.2))


def test_a_label_on_a_text_of_an_unseen_class_counts_as_wrong():
    texts, labels = topical_corpus(1000, seed=0)
    model = ShortTextClassifier().fit(texts, np.unique(labels, return_inverse=True)[1]).model_
    best = model.predict(texts[:100]).best_labels()
    found = outcome(model, texts[:100], np.where(np.arange(100) < 75, best, 9))
    assert found["accuracy"] == 0.75
    assert found["precision"] == pytest.approx(0.75, abs=0.03)


def test_the_best_cutoff_matches_a_worked_example():
    # From the top, F is 2/4, 4/5, 4/6, 6/7 and 6/8.
    assert best_cutoff(np.array([1, 1, 0, 1, 0]), np.array([0.9, 0.8, 0.7, 0.6, 0.5])) == 0.6


def test_a_set_with_a_column_of_several_labels_gets_its_own_table(project):
    folder = project.path / "sets" / "survey"
    folder.mkdir(parents=True)
    for seed, name in enumerate(["train.csv.gz", "test.csv"]):
        texts, labels = survey(500, seed)
        rows = pd.DataFrame({"text": texts, "labels": map("; ".join, labels)})
        rows.to_csv(folder / name, index=False)
    project.configure(benchmark={"folder": "sets", "models": ["word_char_svm", "wordsmooth"]})
    assert project.run("benchmark")["several_labels_run"] == 3
    scores = read_table(project.path / "results/benchmark/several_labels.csv").set_index("model")
    assert scores.micro_f.wordsmooth_one_label < 0.8 < scores.micro_f.word_char_svm
    assert scores.micro_f.wordsmooth > 0.8


def test_a_few_shot_set_gets_one_run_a_model_and_counts_in_no_mean(project):
    folder = project.path / "sets" / "hwu-5"
    folder.mkdir(parents=True)
    for seed, name in enumerate(["train.csv", "test.csv"]):
        texts, labels = topical_corpus(400, seed)
        pd.DataFrame({"text": texts, "label": labels}).to_csv(folder / name, index=False)
    project.configure(benchmark={"folder": "sets", "models": ["word_char_svm", "wordsmooth"]})
    assert project.run("benchmark") == {"benchmark_set": 1, "accuracy_run": 2, "accuracy_table": 1}
    assert read_table(project.path / "results/benchmark/accuracy.csv").accuracy.min() > 0.4


@pytest.mark.system
def test_a_tuned_model_and_setfit_learn_from_one_sample_in_one_run(project):
    folder = project.path / "sets" / "hwu-5"
    folder.mkdir(parents=True)
    for name in ("train.csv", "test.csv"):
        pd.DataFrame(TICKETS, columns=["text", "label"]).to_csv(folder / name, index=False)
    run = {"encoder": "sentence-transformers/all-MiniLM-L6-v2", "labels": 8, "sets": ["hwu-5"]}
    others = {"wordsmooth_tuned": run | {"tune": True}, "setfit": run}
    settings = {"folder": "sets", "models": ["wordsmooth_encoder"], "other_encoders": others}
    project.configure(benchmark=settings)
    assert project.run("benchmark")["accuracy_run"] == 3
    table = read_table(project.path / "results/benchmark/accuracy.csv").set_index("model")
    assert table.accuracy.min() > 0.7
    assert table.model_MB.wordsmooth_encoder < 10 < table.model_MB.wordsmooth_tuned < 40


def test_a_side_column_named_after_labels_does_not_make_several(tmp_path):
    (tmp_path / "a").mkdir()
    for name in ("train.csv", "test.csv"):
        (tmp_path / "a" / name).write_text("text,label,old_labels\n")
    assert list(benchmark_sets({"benchmark": {"folder": str(tmp_path)}})) == ["a"]


@pytest.mark.system
def test_the_benchmark_really_runs_every_model_on_a_folder_of_sets(project):
    folder = project.path / "my sets" / "made-up"
    folder.mkdir(parents=True)
    for seed, name in enumerate(["train.csv.gz", "test.csv", "unlabelled.csv"]):
        texts, labels = topical_corpus(800, seed)
        pd.DataFrame({"text": texts, "label": labels}).to_csv(folder / name, index=False)
    project.configure(benchmark={"folder": "my sets", "autotune_seconds": 8})
    assert project.run("benchmark")["benchmark_run"] == 8
    scores, ablation = (
        read_table(project.path / f"results/benchmark/{name}.csv")
        for name in ("scores", "ablation")
    )
    accuracy = scores.set_index("model").accuracy
    assert accuracy.drop(["fasttext", "minilm_lr", "model2vec_lr"]).min() > 0.55
    assert accuracy.min() > 0.25
    assert (scores[["train_seconds", "texts_per_second", "peak_MB", "model_MB"]] > 0).all(axis=None)
    assert {"svm", "self_trained"} < set(ablation.view)
    few = read_table(project.path / "results/benchmark/few_labels.csv").set_index("model").accuracy
    assert 0.4 < few["wordsmooth"] < accuracy["wordsmooth"]
    start = read_table(project.path / "results/benchmark/no_labels.csv")
    assert set(start.model) == {"wordsmooth", "wordsmooth_encoder"}
    assert start.accuracy.between(0.1, 1).all()
    (shares,) = read_table(project.path / "results/benchmark/shares.csv").itertuples()
    assert shares.checked_holds > 0.9
    assert shares.checked_width < shares.width_without_model
    assert 0 < shares.checked_error < shares.checked_width
