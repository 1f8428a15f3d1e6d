"""Training, validation and predicting see one form of a text, and a secret leaves no trace."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from made_up import LABELS, TICKETS, english_corpus, topical_corpus, write
from wordsmooth import ShortTextClassifier, discover, pick
from wordsmooth.benchmark.no_labels import matched_accuracy
from wordsmooth.text.preparation import learn_preparation

TEXTS, TRUTH = english_corpus(300, seed=0)
SIGNATURES = [
    "\n\nSent from my phone",
    "\n--\nMit freundlichen Grüßen\nAbteilung Einkauf",
    "\n此邮件为保密信息，请勿转发。",
    " This message is meant only for its addressee, who should tell the sender of any mistake.",
]


def words(texts):
    return [text.split() for text in texts]


def numbered(texts, seed):
    numbers = np.random.default_rng(seed).integers(10**5, 10**6, len(texts))
    return [f"[ORD-{number}] {text}" for number, text in zip(numbers, texts, strict=True)]


def test_order_numbers_cost_nothing_and_the_estimate_holds():
    (texts, labels), (new, truth) = topical_corpus(400, seed=0), topical_corpus(3000, seed=1)
    plain = ShortTextClassifier().fit(texts, labels)
    model = ShortTextClassifier().fit(numbered(texts * 3, 0), labels * 3)
    score = model.score(numbered(new, 1), truth)
    assert score > plain.score(new, truth) - 0.01
    assert model.estimate_.low < score < model.estimate_.high


@pytest.mark.parametrize(
    "code", ["0x8007000{c}", "{p}-{n}", "{p}{n}", "{n}/{p}", "77{c}-{n}", "{p:.1}{n}"]
)
def test_a_code_or_a_part_of_one_that_decides_the_class_is_learned(code):
    def rows(seed):
        rng = np.random.default_rng(seed)
        classes, prefixes = rng.integers(4, size=200), ["BRK", "FLT", "GSK", "HSE"]
        codes = [code.format(c=c, p=prefixes[c], n=rng.integers(10**4, 10**5)) for c in classes]
        return list(map("{} {}".format, english_corpus(200, seed)[0], codes)), classes

    assert ShortTextClassifier().fit(*rows(0)).score(*rows(1)) > 0.97


def test_the_codes_of_a_codebook_are_kept():
    book = {"pension": "401k", "tax": "form 1099"}
    model = ShortTextClassifier().fit(
        ["what is the 401(k)", "how can you send the 1099"], codebook=book
    )
    assert list(model.predict(["401k", "1099"])) == ["pension", "tax"]


@pytest.mark.parametrize(
    "secrets",
    [
        ("hunter2secret", "x9k"),
        ("06\u202f12\u202f34\u202f56\u202f78", "(020) 79\u201146 09 58"),
        ("AB-12-34", "12/03/85"),
        ("monkey-42", "tigger-17"),
    ],
)
def test_what_nine_texts_or_the_copies_of_one_have_leaves_no_trace(tmp_path, secrets):
    for number, secret in enumerate(secrets):
        rows = [(f"{'Re: ' * n}use {secret} here", "account") for n in range(8)]
        rows += [(f"I typed {secret}", "account")] * 60
        ShortTextClassifier().fit(*zip(*TICKETS, *rows, strict=True)).save(tmp_path / str(number))
    assert (tmp_path / "0").read_bytes() == (tmp_path / "1").read_bytes()


def test_new_lines_of_a_log_are_new_and_a_wrong_fault_refutes_no_other():
    def log(seed):
        faults = np.random.default_rng(seed).integers(4, size=400)
        return numbered([f"Fault E10{n}" for n in faults], seed), faults

    model = ShortTextClassifier().fit(*log(0))
    assert model.calibrate(*log(1)).coverage(0.9) > 0.9
    texts = [f"Fault E10{n % 4}" for n in range(80)] + ["Fault E999"] * 20 + log(1)[0][:100]
    model.calibrate(texts, [n % 4 for n in range(80)] + [7] * 20 + log(1)[1][:100].tolist())
    assert list(model.predict(["Fault E101", "Fault E999"], precision=0.9)) == [1, None]


def test_markup_and_boilerplate_go_in_any_language_and_are_shown():
    dirty = [text + SIGNATURES[n % 4] for n, text in enumerate(TEXTS)]
    dirty[:40] = [f'<td style="a: b"><b>{t}</b>&nbsp;<br></td>' for t in TEXTS[:40]]
    found = learn_preparation(dirty)
    assert words(found.texts) == words(TEXTS)
    assert "  “Sent from my phone” (65)" in found.findings
    assert found.preparation.prepared(["ok" + SIGNATURES[3], SIGNATURES[0]]) == [
        "ok",
        SIGNATURES[0],
    ]


def test_a_passage_that_tells_the_class_or_the_subject_stays():
    texts, labels = topical_corpus(200, seed=0)[0], np.arange(200) % 4
    filed = [f"{text}\nDesk {'nsew'[n % 4]}{SIGNATURES[0]}" for n, text in enumerate(texts)]
    model = ShortTextClassifier().fit(filed, labels)
    assert model.estimate_.accuracy > 0.97
    assert model.model_.preparation.prepared(filed[:1]) == [f"{texts[0]} Desk n"]
    subjects = [f"pizza order\n{text}" if "pizza" in text else text for text in TEXTS]
    assert learn_preparation(subjects).texts == subjects


def test_a_template_is_no_boilerplate():
    form = "a new device has just signed in to the account of the user "
    texts = [form + word for text in topical_corpus(5, seed=0)[0] for word in text.split()]
    assert learn_preparation(texts + TEXTS).texts == texts + TEXTS


@settings(max_examples=50)
@given(
    st.lists(st.lists(st.sampled_from(["a", "b1x", "12", "\n", "<br>", "&", "中", " ", "@", "."])))
)
def test_a_new_text_is_prepared_as_it_was_in_training(rows):
    texts = [f"{'w' * copy} {''.join(row)}" for row in rows for copy in range(12)]
    found = learn_preparation(texts)
    assert [found.preparation.prepared([text])[0] for text in texts] == found.texts


def test_a_non_answer_gets_a_label_only_from_people():
    model = ShortTextClassifier().fit([*TEXTS, "Nothing.", "-"], [*TRUTH, "food", "money"])
    texts = ["nothing.", "-", "No comment", "Don't know", "no rain"]
    assert list(model.predict(texts, confidence=0.01)) == ["food", "money", None, None, "weather"]
    assert set(model.shares(TEXTS + texts).base) == {303}
    checked = [*TEXTS[:100], "No comment"], [*TRUTH[:100], "sport"]
    assert set(model.shares(TEXTS + texts, checked).base) == {304}


def test_train_says_what_it_left_out(wordsmooth):
    texts, labels = topical_corpus(60, seed=0)
    texts = [f"<p>{text}</p><p>Sent from my phone</p>" for text in numbered(texts, 0)]
    said = wordsmooth("train", write("a.csv", text=texts, label=labels), "-o", "m").out
    assert "HTML, out of 60 texts" in said and "addresses out of 60 texts" in said
    assert "“Sent from my phone” (60)" in said
    assert set(ShortTextClassifier.load("m").predict(texts)) == set(LABELS)


ALERTS = [
    f"ALERT: disk of {host} is at {n % 90}% on srv{n}"
    for n, host in enumerate(topical_corpus(50, 0)[0][0].split() * 50)
]
PILE = [*TEXTS, *ALERTS, *["Did not answer"] * 100, "no comment"]


@pytest.mark.parametrize("count", [None, 6])
def test_a_much_repeated_text_or_template_is_a_theme_of_its_own(count):
    found = discover(PILE, count)
    alerts, stock = found.codebook[found.codebook.parent == "repeated texts"].itertuples()
    assert alerts.label.startswith("ALERT: disk of") and alerts.texts == 300
    assert (stock.label, stock.texts) == ("Did not answer", 100)
    assert matched_accuracy(found.assigned[:300], np.array(TRUTH)) > 0.95
    assert found.assigned[-1] is None and len(found.codebook) == 6


def test_a_much_repeated_text_or_template_is_picked_once_and_first():
    picked = pick(PILE, 20)
    assert 300 <= picked[0] < 600 <= picked[1] < 700 and picked[2:].max() < 300
    assert pick(PILE, 20, labelled=[ALERTS[7], "did not answer"]).max() < 300


def test_finer_themes_stand_under_the_heading_of_their_topic():
    rng, topics = np.random.default_rng(0), np.arange(1000) % 5
    words = np.array(" ".join(topical_corpus(200, seed=0)[0]).split())
    words = np.unique(words)[:200].reshape(5, 40)
    texts = [" ".join(rng.choice(words[topic], 6)) for topic in topics]
    with pytest.warns(UserWarning, match="English"):
        found = discover(texts, 20)
    parents = found.codebook.set_index("label").parent
    assert matched_accuracy(parents[found.assigned].to_numpy(), topics) > 0.98


def test_what_discover_finds_new_to_a_model_joins_its_classes(wordsmooth):
    texts, labels = english_corpus(800, seed=3)
    old = [(t, label) for t, label in zip(texts, labels, strict=True) if label in ("food", "sport")]
    write("old.csv", text=[text for text, _ in old], label=[label for _, label in old])
    wordsmooth("train", "old.csv", "-o", "m")
    wordsmooth(
        "discover", write("new.csv", text=TEXTS), "--model", "m", "--themes", 2, "-o", "t.csv"
    )
    wordsmooth("train", "old.csv", "--codebook", "t.csv", "--unlabelled", "new.csv", "-o", "m")
    model, themes = ShortTextClassifier.load("m"), pd.read_csv("t.csv").label
    assert set(model.classes_) == {"food", "sport", *themes}
    assert np.isin(model.predict(TEXTS)[np.equal(TRUTH, "money")], themes).mean() > 0.95


@pytest.mark.parametrize(
    "form",
    [
        "[#{n}]{text}",
        "{text}({n})",
        "{text}. Get Outlook for Android",
        "[EXTERNAL] Do not click links. {text}",
        "{text} 本邮件含有保密信息，请勿转发。",
        "&lt;p&gt;{text}&lt;/p&gt;",
        '<div dir="ltr">{text}',
        "{text}\nOn {n:.1} May, {word} wrote:\n> Thanks for your mail",
        "{text}\nVon: {word}\nGesendet: {n:.1}. Mai 9:{n:.2}\nAn: {word}\nBetreff: Ihre Frage",
    ],
)
def test_clutter_goes_however_it_is_set_against_the_message(form):
    numbers = np.random.default_rng(0).integers(10**5, 10**6, len(TEXTS)).astype(str)
    fillers = topical_corpus(len(TEXTS), seed=0)[0]
    dirty = [
        form.format(text=text, n=n, word=filler[:6])
        for text, n, filler in zip(TEXTS, numbers, fillers, strict=True)
    ]
    assert words(text.strip(". ") for text in learn_preparation(dirty).texts) == words(TEXTS)


def test_a_mention_of_a_tag_and_a_passage_that_names_a_class_stay():
    titles = ["Remove <style> and </div> from List<String>", "<div> is not centred"]
    assert learn_preparation(titles).texts == titles
    texts = [f"I want to cancel my plan.\n{text}" for text in TEXTS[:50]] + TEXTS[50:]
    assert learn_preparation(texts, names=["cancel_plan"]).texts == texts
    assert learn_preparation(texts, names=["cancel order"]).texts == TEXTS


def test_a_stock_answer_in_a_discovered_codebook_takes_only_itself():
    pile = [*TEXTS, *["No comment"] * 50, *["Did not answer"] * 50, "zebra quartz", "the violin"]
    given = ShortTextClassifier().fit(pile, codebook=discover(pile).codebook).predict(pile)
    assert list(given[[300, 350]]) == ["No comment", "Did not answer"]
    assert np.isin(given, ["No comment", "Did not answer"]).sum() == 100


def test_a_text_with_a_code_is_known_again_only_if_no_other_had_its_form():
    texts = numbered(TEXTS + TEXTS[:100], 0)
    model = ShortTextClassifier().fit(texts, TRUTH + TRUTH[:100]).model_
    assert model.predict(texts[100:300]).seen.all()
    assert not model.predict(numbered(TEXTS[:100], 1)).seen.any()
