"""The expected accuracy and the precision hold on the kinds of file that strain them."""

import copy

import numpy as np
import pandas as pd
import pytest

from made_up import LABELS, topical_corpus
from project import ROOT
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.checking.thresholds import cutoff_for
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.near_copies import near_copy_ids
from wordsmooth.text.terms import count_terms

DISGUISES = {
    "number": lambda text, n: f"Ticket #{1000 + n}: {text}",
    "code": lambda text, n: f"[HD-{n}x{n}] {text} 2024-03-{n % 28 + 1}",
    "reply": lambda text, n: "RE: " * (n // 200) + text,
    "stop": lambda text, n: text + "." * (n // 200),
}


@pytest.fixture(scope="module")
def fresh():
    texts, labels = topical_corpus(3000, seed=1)
    return texts, np.array(labels)


def reached(answers, labels):
    labelled = np.not_equal(answers, None)
    return np.mean(answers[labelled] == labels[labelled]) if labelled.any() else 1, labelled.mean()


@pytest.mark.parametrize("disguise", DISGUISES)
def test_near_copies_do_not_flatter_the_estimate(fresh, disguise):
    texts, labels = topical_corpus(200, seed=0)
    copies = [DISGUISES[disguise](text, n) for n, text in enumerate(texts * 5)]
    assert list(near_copy_ids(count_terms(copies), 1000)) == list(range(200)) * 5
    model = ShortTextClassifier().fit(copies, labels * 5)
    assert model.estimate_.accuracy == pytest.approx(model.score(*fresh), abs=0.08)
    assert model.estimate_.high - model.estimate_.low > 0.12  # as for 200 rows, not 1,000


def test_texts_that_share_only_a_form_are_no_near_copies():
    form = "Dear support team, I am writing because of the following problem with my order:"
    texts = [f"{form} {text}" for text in topical_corpus(300, seed=0)[0]]
    assert len(set(near_copy_ids(count_terms(texts), 300))) == 300


@pytest.mark.parametrize("label", [LABELS[0], "no answer"])
@pytest.mark.parametrize("form", ["Did not answer", "Did not answer ({})"])
def test_a_stock_answer_harms_neither_other_texts_nor_the_estimate(fresh, label, form):
    texts, labels = topical_corpus(600, seed=0)
    plain = ShortTextClassifier().fit(texts, labels).score(*fresh)
    stock = [form.format(n) for n in range(900)]
    model = ShortTextClassifier().fit(texts + stock, labels + [label] * 900)
    assert model.score(*fresh) > plain - 0.015
    assert model.estimate_.accuracy == pytest.approx(0.6 + 0.4 * plain, abs=0.02)
    assert None not in model.estimate_.f_scores
    assert list(model.predict([form.format(5000).lower()])) == [label]


@pytest.fixture(scope="module")
def lopsided():
    texts, labels = topical_corpus(3000, seed=0)
    rows = [(t, "no") for t, label in zip(texts, labels, strict=True) if label != LABELS[0]][:980]
    rows += [(t, "yes") for t, label in zip(texts, labels, strict=True) if label == LABELS[0]][:20]
    return list(zip(*rows, strict=True))


def test_a_model_no_better_than_the_commonest_class_says_so_and_blames_no_rare_row(lopsided):
    model = ShortTextClassifier().fit(*lopsided)
    assert model.estimate_.baseline == pytest.approx(0.98)
    assert not model.estimate_.beats_baseline
    assert sum(suspect.label == "yes" for suspect in model.likely_mislabelled_) <= 3


def test_balancing_or_weighing_finds_more_of_a_rare_class(lopsided, fresh):
    rare = [text for text, label in zip(*fresh, strict=True) if label == LABELS[0]]
    weights = [1] * 980 + [49] * 20
    plain, balanced, weighed = (
        np.mean(
            ShortTextClassifier(balanced=on).fit(*lopsided, sample_weight=w).predict(rare) == "yes"
        )
        for on, w in [(False, None), (True, None), (False, weights)]
    )
    assert plain < 0.1
    assert min(balanced, weighed) > 0.4


def test_a_row_of_weight_zero_is_left_out(fresh):
    texts, labels = topical_corpus(300, seed=0)
    weighed = ShortTextClassifier().fit(texts, labels, sample_weight=[3] * 200 + [0] * 100)
    plain = ShortTextClassifier().fit(texts[:200], labels[:200])
    np.testing.assert_allclose(weighed.predict_proba(fresh[0]), plain.predict_proba(fresh[0]))
    with pytest.raises(InputError, match="numbers from 0"):
        ShortTextClassifier().fit(texts, labels, sample_weight=[-1] * 300)


def test_with_few_rows_the_precision_is_rarely_missed(fresh):
    models = (ShortTextClassifier().fit(*topical_corpus(300, seed)) for seed in range(2, 22))
    runs = np.array(
        [reached(model.predict(fresh[0], precision=0.75), fresh[1]) for model in models]
    )
    assert np.sum(runs[:, 0] < 0.73) <= 2
    assert runs[:, 1].mean() > 0.05


@pytest.fixture(scope="module")
def lacking_a_class():
    rows = [row for row in zip(*topical_corpus(4000, seed=0), strict=True) if row[1] != LABELS[0]]
    return ShortTextClassifier().fit(*zip(*rows, strict=True))


def test_a_pile_with_an_unseen_class_raises_the_cutoff_and_a_clean_one_does_not(
    lacking_a_class, fresh
):
    model, (texts, labels) = lacking_a_class, fresh
    prediction = model.model_.predict(texts)
    assert (
        reached(prediction.answers(prediction.labels(cutoff_for(model.model_, 0.9))), labels)[0]
        < 0.82
    )
    precision, coverage = reached(model.predict(texts, precision=0.9), labels)
    assert precision > 0.87
    assert coverage > 0.2
    clean = model.model_.predict([t for t, label in zip(*fresh, strict=True) if label != LABELS[0]])
    assert cutoff_for(model.model_, 0.9, clean) == cutoff_for(model.model_, 0.9)


def test_a_confidence_is_a_fixed_cutoff(lacking_a_class, fresh):
    labelled = np.not_equal(lacking_a_class.predict(fresh[0], confidence=0.8), None)
    assert list(labelled) == list(lacking_a_class.predict_proba(fresh[0]).max(axis=1) >= 0.8)


def test_cutoffs_from_checked_rows_hold_and_ignore_the_pile(lacking_a_class, fresh):
    texts, labels = fresh
    runs = []
    for start in range(0, 2000, 200):
        model = copy.copy(lacking_a_class).calibrate(texts[start:][:200], labels[start:][:200])
        answers = model.predict(texts[2000:], precision=0.85)
        assert list(model.predict(texts[2000:] + ["t0"] * 999, precision=0.85)[:1000]) == list(
            answers
        )
        runs.append(reached(answers, labels[2000:]))
    assert sum(precision < 0.83 for precision, _ in runs) <= 1
    assert np.mean([coverage for _, coverage in runs]) > 0.15
    with pytest.raises(InputError, match="were in training"):
        model.calibrate(*topical_corpus(4000, seed=0))


def test_one_common_word_is_too_little_to_accept():
    tickets = pd.read_csv(ROOT / "examples/tickets.csv")
    model = ShortTextClassifier().fit(tickets.text, tickets.label)
    assert model.predict_proba(["my"]).max() > 0.95
    pile = ["my", "ʘʘʘ", "The printer keeps jamming on every page"]
    assert list(model.predict(pile, precision=0.9)) == [None, None, "hardware"]
    assert list(model.reasons(pile, precision=0.9)) == ["unfamiliar", "nothing known", None]


@pytest.mark.parametrize("size", [1, 10, 100])
def test_a_few_texts_at_a_time_keep_the_precision_and_half_the_coverage(
    lacking_a_class, fresh, size
):
    def in_calls(texts):
        calls = (texts[start : start + size] for start in range(0, len(texts), size))
        return np.concatenate([lacking_a_class.predict(some, precision=0.9) for some in calls])

    texts, labels = fresh[0][:800], fresh[1][:800]
    assert reached(in_calls(texts), labels)[0] > 0.87
    clean = [text for text, label in zip(texts, labels, strict=True) if label != LABELS[0]]
    whole = np.not_equal(lacking_a_class.predict(clean, precision=0.9), None).mean()
    assert whole / 2 < np.not_equal(in_calls(clean), None).mean() < whole


def test_training_texts_in_a_pile_do_not_hide_its_out_of_scope_texts(lacking_a_class, fresh):
    old = topical_corpus(4000, seed=0)[0]
    old = list(np.array(old, object)[lacking_a_class.model_.predict(old).seen])
    alone, padded = (lacking_a_class.predict(fresh[0] + more, precision=0.9) for more in ([], old))
    assert len(old) > 2500
    assert list(padded[: len(alone)]) == list(alone)


def test_about_a_tenth_of_a_clean_pile_is_unfamiliar_and_far_more_of_a_new_class(
    lacking_a_class, fresh
):
    share, texts = lacking_a_class.unfamiliar_share, np.array(fresh[0])
    assert share(texts[fresh[1] != LABELS[0]]) < 0.11
    assert share(texts[fresh[1] == LABELS[0]]) > 2 * share(texts[fresh[1] != LABELS[0]])
    assert share(["ʘʘʘ"] * 100) == 1


def test_recurring_texts_are_not_scored_against_their_own_labels():
    texts, rng = topical_corpus(60, seed=0)[0], np.random.default_rng(0)
    # Among texts that occur once, those with twelve rows recur.
    texts = texts * 12 + topical_corpus(70, seed=1)[0]
    model = ShortTextClassifier().fit(texts, rng.integers(4, size=len(texts)))
    assert model.estimate_.accuracy < 0.3


@pytest.fixture(scope="module")
def with_duplicates():
    texts, labels = topical_corpus(2000, seed=0)
    more = [LABELS[0]] * 100 + [LABELS[1]] * 80 + [LABELS[2]] * 20
    return ShortTextClassifier().fit(texts + ["nothing"] * 100 + ["fine"] * 100, labels + more)


def test_a_frequent_duplicate_is_accepted_by_the_rate_of_its_own_labels(with_duplicates):
    answers = {p: list(with_duplicates.predict(["Nothing", "fine"], p)) for p in (0.75, 0.85)}
    assert answers == {0.75: LABELS[:2], 0.85: [LABELS[0], None]}


@pytest.mark.parametrize("text", ["nothing", topical_corpus(2000, seed=0)[0][0] + " again"])
def test_a_common_text_that_a_check_finds_wrong_is_left_out(with_duplicates, fresh, text):
    texts, labels = fresh[0][:200] + [text] * 100, list(fresh[1][:200])
    (ours,) = with_duplicates.predict([text])
    for label, answer in [(ours, ours), ("none of these", None)]:
        model = copy.copy(with_duplicates).calibrate(texts, labels + [label] * 100)
        assert list(model.predict([text], precision=0.8)) == [answer]
        assert reached(model.predict(fresh[0], precision=0.8), fresh[1])[1] > 0.5


def test_hard_rows_left_blank_count_as_wrong_and_a_row_counts_once(lacking_a_class, fresh):
    texts, labels = fresh[0][:300], fresh[1][:300]
    hard = (lacking_a_class.predict(texts) != labels) & (np.arange(300) < 299)
    filled, blank, stacked = (
        copy.copy(lacking_a_class).calibrate(*rows).coverage(0.85)
        for rows in [
            (texts, labels),
            (texts, np.where(hard, "", labels)),
            (texts * 2, [*labels] * 2),
        ]
    )
    assert filled == blank == stacked < 0.7
