"""What must hold in every world, through the commands and in Python.

`make simulation` draws many more worlds. A promise of "so often" fails only when chance would give
that many misses under one time in a thousand.
"""

import io
import os
import re
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from made_up import TOPICS
from tiny_encoder import write_transformer
from wordsmooth import ShortTextClassifier
from wordsmooth.cli.main import main
from worlds import FAMILIES, FEATURES, SHEETS, World, word_vectors

WORLDS = [World.drawn(seed) for seed in range(int(os.environ.get("WORDSMOOTH_WORLDS", 36)))]
# The tests at the end show what goes wrong in the others.
SOUND_WORLDS = [world for world in WORLDS if not world.rowless and not world.codes]
TUNED_WORLDS = [
    World(0, several=True, parents=True, times=True, tuned=True),
    World(1, codebook=True, groups=True, copies=True, balanced=True, tuned=True),
    World(2, several=True, codebook=True, groups=True, weights=True, tuned=True),
]
PRECISION = 0.9
in_every_world = pytest.mark.parametrize("world", WORLDS + TUNED_WORLDS, ids=str)


def fault(reason):
    return pytest.mark.xfail(strict=True, raises=AssertionError, reason=reason)


def as_often_as_claimed(missed, rate):
    return len(missed) > 0 and sum(missed) <= binom.ppf(0.999, len(missed), rate)


class User:
    """Trains, labels, checks and counts in one world, and does each thing once."""

    def __init__(self, world, folder):
        self.world, self.folder, self.pile = world, folder, world.pile
        self.truth = [set(map(world.name, topics)) for topics in world.pile.topics]
        self.pile[["text", "site", "weight"]].to_csv(folder / "pile.csv", index=False)
        world.book.to_csv(folder / "book.csv", index=False)
        self.encoder = None
        if world.tuned:
            self.encoder = str(write_transformer(folder / "encoder", word_vectors()))

    def run(self, *arguments):
        out, err, line = io.StringIO(), io.StringIO(), ["wordsmooth", *map(str, arguments)]
        with (
            chdir(self.folder),
            patch.object(sys, "argv", line),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            status = main()
        if status:
            raise RuntimeError(err.getvalue())
        return out.getvalue()

    def table(self, *arguments):
        return pd.read_csv(io.StringIO(self.run(*arguments)), keep_default_na=False)

    def fit(self, rows, unlabelled=None):
        world = self.world

        def column(of_topic):
            cells = [list(map(of_topic, topics)) for topics in rows.topics]
            return cells if world.several else [cell for (cell,) in cells]

        tuning = {"encoder": self.encoder, "tune": world.tuned}
        return ShortTextClassifier(balanced=world.balanced, n_jobs=1, **tuning).fit(
            rows.text,
            column(world.label),
            unlabelled,
            parents=column(FAMILIES.get) if world.parents else None,
            times=rows.source if world.times else None,
            groups=rows.source.map("{:02}".format) if world.groups else None,
            codebook=world.book if world.codebook else None,
        )

    @cached_property
    def in_python(self):
        return self.fit(self.world.training)

    @cached_property
    def model(self):
        """The file that the command trains."""
        world, rows = self.world, self.world.training
        columns = {"text": rows.text, "when": rows.source, "who": rows.source.map("{:02}".format)}
        for name, of_topic in {"label": world.label, "area": FAMILIES.get}.items():
            columns[name] = ["; ".join(map(of_topic, topics)) for topics in rows.topics]
        pd.DataFrame(columns).to_csv(self.folder / "rows.csv", index=False)
        flags = {
            "several": ["--label-separator", ";"],
            "parents": ["--parent", "area"],
            "codebook": ["--codebook", "book.csv"],
            "times": ["--time", "when"],
            "groups": ["--group", "who"],
            "balanced": ["--balanced"],
            "tuned": ["--tune", "--encoder", self.encoder],
        }
        given = [part for name, flag in flags.items() if getattr(world, name) for part in flag]
        self.run("train", "rows.csv", *given, "--jobs", 1, "-o", "model")
        return self.folder / "model"

    @cached_property
    def sheets(self):
        """Drawn by `review`, and filled in with the truth."""
        draws = {
            "by group": [["a.csv", "--by", "site"]],
            "for a precision": [["a.csv", "--precision", PRECISION]],
            "two sheets": [["a.csv", "--rows", 100], ["b.csv", "--rows", 100, "--after", "a.csv"]],
            "half filled": [["a.csv", "--rows", 400]],
            "workbook": [["a.xlsx"]],
        }.get(self.world.sheet, [["a.csv"]])
        return [self.review(*draw, filled=200) for draw in draws]

    def review(self, name, *flags, filled=np.inf):
        self.run("review", self.model, "pile.csv", "-o", name, *flags)
        path, answers = self.folder / name, map("; ".join, map(sorted, self.truth))
        is_book = path.suffix == ".xlsx"
        sheet = pd.read_excel(path, engine="openpyxl") if is_book else pd.read_csv(path)
        labels = sheet.text.map(dict(zip(self.pile.text, answers, strict=True)))
        sheet["label"] = labels.where(sheet.index < filled)
        (sheet.to_excel if is_book else sheet.to_csv)(path, index=False)
        return name

    @cached_property
    def calibrated(self):
        self.run("calibrate", self.model, *self.sheets, "-o", "calibrated")
        return self.folder / "calibrated"

    def shares(self, *flags):
        weight = ["--weight", "weight"] * self.world.weights
        return self.table("shares", self.model, "pile.csv", *weight, *flags)

    def true_share(self, row):
        """For a row of the table of shares."""
        if getattr(row, "level", "") == "parent":
            topics = {topic for topic in TOPICS if FAMILIES[topic] == row.label}
        else:
            name = f"{row.parent} > other" if row.label == "other" else row.label
            topics = {topic for topic in TOPICS if self.world.name(topic) == name}
        rows = self.pile[(self.pile.site == row.site) | (row.site == "(total)")]
        return np.average([bool(topics & set(own)) for own in rows.topics], weights=rows.weight)

    def labels(self, model, precision=None):
        """Each text's, as a set."""
        answers = model.predict(self.pile.text, precision)
        return [set(own) if self.world.several else {own} - {None} for own in answers]

    def accuracy(self, model):
        return np.mean([a == b for a, b in zip(self.labels(model), self.truth, strict=True)])

    def estimate_holds(self, model):
        return model.estimate_.low <= self.accuracy(model) <= model.estimate_.high

    def reached(self, model):
        """Whether it fell two points short of the precision, and the labels given to a text."""
        pairs = zip(self.labels(model, PRECISION), self.truth, strict=True)
        right = [label in truth for labels, truth in pairs for label in labels]
        return sum(right) < (PRECISION - 0.02) * len(right), len(right) / len(self.truth)


@pytest.fixture(scope="module")
def user_in(tmp_path_factory):
    return cache(lambda world: User(world, tmp_path_factory.mktemp("world")))


def test_every_two_features_meet_in_some_world():
    for pair in combinations(FEATURES, 2):
        assert any(all(getattr(world, name) for name in pair) for world in WORLDS), pair


@in_every_world
def test_predict_gives_only_members_of_the_classes(user_in, world):
    user = user_in(world)
    assert set(user.in_python.classes_) == set(map(world.name, TOPICS))
    for precision in None, PRECISION:
        assert set().union(*user.labels(user.in_python, precision)) <= set(user.in_python.classes_)


@in_every_world
def test_the_command_python_and_a_saved_model_agree(user_in, world):
    user, texts = user_in(world), world.pile.text
    ours = user.in_python
    ours.save(user.folder / "saved")
    for other in map(ShortTextClassifier.load, [user.model, user.folder / "saved"]):
        assert other.get_params() == ours.get_params() | {"n_jobs": None}
        assert other.estimate_ == ours.estimate_
        np.testing.assert_array_equal(other.predict_proba(texts), ours.predict_proba(texts))

    rows = user.table("predict", user.model, "pile.csv", "--precision", PRECISION, "--jobs", 1)
    written = [
        {f"{row.parent} > other" if n == "other" else n for n in row.prediction.split("; ") if n}
        for row in rows.itertuples()
    ]
    assert written == user.labels(ours, PRECISION)
    assert list(rows.reason) == [reason or "" for reason in ours.reasons(texts, PRECISION)]
    assert rows.reason.isin(["unfamiliar", "nothing known"]).mean() == ours.unfamiliar_share(texts)
    counted = ours.shares(texts, by=world.pile.site, weights=world.pile.weight)
    np.testing.assert_allclose(user.shares("--by", "site").share, counted.share, atol=1e-4)


@pytest.mark.parametrize("world", [world for world in WORLDS if not world.codes], ids=str)
def test_more_true_labels_never_make_a_model_much_worse(user_in, world):
    user = user_in(world)
    assert user.accuracy(user.in_python) > user.accuracy(user.fit(world.training[::3])) - 0.03


def test_the_expected_accuracy_holds_as_often_as_it_claims(user_in):
    users = list(map(user_in, SOUND_WORLDS))
    assert as_often_as_claimed([not user.estimate_holds(user.in_python) for user in users], 0.05)
    errors = [user.in_python.estimate_.accuracy - user.accuracy(user.in_python) for user in users]
    assert abs(np.mean(errors)) < 0.02


@pytest.mark.parametrize("world", TUNED_WORLDS, ids=str)
def test_a_tuned_model_gains_and_keeps_its_promises(user_in, world):
    user, plain = user_in(world), user_in(replace(world, tuned=False))
    assert user.accuracy(user.in_python) > plain.accuracy(plain.in_python)
    assert user.estimate_holds(user.in_python)
    missed, coverage = user.reached(user.in_python)
    assert not missed and coverage > 0.5


def test_the_precision_from_held_out_rows_is_missed_at_most_one_time_in_ten(user_in):
    users = list(map(user_in, SOUND_WORLDS))
    missed, coverage = zip(*(user.reached(user.in_python) for user in users), strict=True)
    assert as_often_as_claimed(missed, 0.1) and np.mean(coverage) > 0.5


def test_the_precision_from_any_kind_of_sheet_is_missed_at_most_one_time_in_ten(user_in):
    runs = [u.reached(ShortTextClassifier.load(u.calibrated)) for u in map(user_in, WORLDS)]
    missed, coverage = zip(*runs, strict=True)
    assert as_often_as_claimed(missed, 0.1) and np.mean(coverage) > 0.4


@pytest.mark.parametrize("kind", SHEETS)
@pytest.mark.parametrize("by", [[], ["--by", "site"]], ids=["whole", "by site"])
def test_shares_from_each_kind_of_sheet_hold_as_often_as_they_claim(user_in, kind, by):
    missed, widths = [], []
    for user in (user_in(world) for world in WORLDS if world.sheet == kind):
        table = user.shares(*by, *(part for sheet in user.sheets for part in ("--checked", sheet)))
        table = table if by else table.assign(site="(total)")
        truth = np.round(list(map(user.true_share, table.itertuples())), 4)
        missed += list((truth < table.low) | (truth > table.high))
        widths += list((table.high - table.low)[table.site == "(total)"])
    assert as_often_as_claimed(missed, 0.05) and np.mean(widths) < 0.15


def test_evaluate_on_any_kind_of_sheet_measures_its_pile_as_often_as_it_claims(user_in):
    missed, errors = [], []
    for user in map(user_in, WORLDS):
        said = user.run("evaluate", user.model, user.sheets[0])
        share, low, high = (float(found) / 100 for found in re.findall(r"\d+\.\d(?=%)", said)[:3])
        missed.append(not low <= (truth := user.accuracy(user.in_python)) <= high)
        errors.append(share - truth)
    assert as_often_as_claimed(missed, 0.05) and abs(np.mean(errors)) < 0.015


def test_a_model_trained_on_any_kind_of_sheet_expects_what_it_gets_on_that_pile(user_in):
    missed, errors = [], []
    for user in (user_in(w) for w in SOUND_WORLDS if not w.parents and not w.several):
        user.run("train", *user.sheets, "--jobs", 1, "-o", "from_sheet")
        model = ShortTextClassifier.load(user.folder / "from_sheet")
        missed.append(not user.estimate_holds(model))
        errors.append(model.estimate_.accuracy - user.accuracy(model))
    assert as_often_as_claimed(missed, 0.05) and np.mean(errors) < 0.02


@in_every_world
def test_python_reads_a_filled_sheet_as_the_commands_do(user_in, world):
    user = user_in(world)
    read = {".csv": pd.read_csv, ".xlsx": partial(pd.read_excel, engine="openpyxl")}
    sheets = [read[path.suffix](path) for path in map(user.folder.joinpath, user.sheets)]
    by_command = user.shares(*(part for sheet in user.sheets for part in ("--checked", sheet)))
    weights = world.pile.weight if world.weights else None
    in_python = user.in_python.shares(user.pile.text, sheets, weights=weights)
    for column in ("share", "low", "high"):
        np.testing.assert_allclose(in_python[column], by_command[column], atol=1e-4)


def test_shares_beside_coded_rows_hold_as_often_as_they_claim(user_in):
    """People coded most rows of one topic, so the rest of the pile is unlike the whole."""
    missed = []
    for user in map(user_in, WORLDS):
        pile, model, rng = user.pile, user.in_python, np.random.default_rng(user.world.seed)
        truth = pd.Series(["; ".join(sorted(labels)) for labels in user.truth])
        coded = truth.where(rng.random(len(pile)) < np.where(truth == "food", 0.9, 0.2))
        sheet = model.review(pile.text, 150, coded=coded)
        assert coded[sheet.index].isna().all()
        sheet["label"] = truth[sheet.index]
        weights = pile.weight if user.world.weights else None
        table = model.shares(pile.text, sheet, by=pile.site, weights=weights, coded=coded)
        actual = np.array(list(map(user.true_share, table.itertuples())))
        missed += list((actual < table.low - 1e-9) | (actual > table.high + 1e-9))
    assert as_often_as_claimed(missed, 0.05)


def test_the_expected_accuracy_holds_for_the_classes_that_it_covers(user_in):
    user = user_in(World(0, codebook=True, rowless=True))
    model, estimate = user.in_python, user.in_python.estimate_
    pairs = zip(user.labels(model), user.truth, strict=True)
    right = [given == truth for given, truth in pairs if set(truth) <= set(estimate.covers)]
    assert len(estimate.covers) == len(model.classes_) - 1
    assert estimate.low <= np.mean(right) <= estimate.high


def test_rows_of_only_two_classes_do_not_spoil_a_codebook(user_in):
    user = user_in(World(0, codebook=True))
    rows = user.world.training
    rows = rows[[topics[0] in ("food", "sport") for topics in rows.topics]]
    few, more = (user.fit(rows[:count], user.pile.text) for count in (20, 200))
    assert user.accuracy(more) > user.accuracy(few) - 0.03


def test_a_code_before_each_text_does_not_flatter_the_expected_accuracy(user_in):
    worlds = [world for world in map(World.drawn, range(36)) if world.codes and not world.rowless]
    users = list(map(user_in, worlds))
    errors = [user.in_python.estimate_.accuracy - user.accuracy(user.in_python) for user in users]
    assert np.mean(errors) < 0.02
