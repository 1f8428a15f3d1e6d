"""A class that is new to a codebook takes only what is its own, and old checks do not deny it."""

import numpy as np
import pytest

from made_up import THEMES, TOPICS, english_corpus, survey, write
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.training.stand_ins import _lacking_rows
from wordsmooth.runtime.errors import InputError

TEXTS, TRUTH = english_corpus(900, seed=0)


def test_a_class_that_the_pile_lacks_takes_little_from_a_fair_sample():
    book = [*TOPICS, "cooking", "knitting"]
    model = ShortTextClassifier().fit(TEXTS[:300], TRUTH[:300], TEXTS[300:600], codebook=book)
    assert model.score(TEXTS[600:], TRUTH[600:]) > 0.95


@pytest.mark.filterwarnings("ignore:These texts do not look like English")
@pytest.mark.parametrize("beside", [False, True])
def test_other_stands_beside_a_theme_only_if_people_put_it_there(beside):
    texts, labels = survey(600, seed=0)
    labels = [own + ["Other"] * (not own or (beside and "app" in own)) for own in labels]
    model = ShortTextClassifier().fit(
        texts[:100], labels[:100], texts[100:], codebook=[*THEMES, "Other"]
    )
    assert any("Other" in own and len(own) > 1 for own in model.predict(texts[100:])) == beside
    given = model.model_.task.candidates(np.ones((1, 6), np.float32), np.ones(1, bool))[1]
    assert len(given) == 5 + beside


def test_a_sheet_from_before_a_class_existed_is_refused_until_it_has_that(wordsmooth):
    merged = ["sport" if label == "money" else label for label in TRUTH]
    sheet = ShortTextClassifier().fit(TEXTS[:300], merged[:300]).review(TEXTS[300:], 60)
    model = ShortTextClassifier().fit(TEXTS[:300], TRUTH[:300])
    model.save("m")
    sheet.assign(label=np.array(merged[300:])[sheet.index]).to_csv("old.csv", index=False)
    pile = write("pile.csv", text=TEXTS[300:])
    said = wordsmooth("shares", "m", pile, "--checked", "old.csv", status=2).err
    assert "old.csv is from before the model had “money”" in said
    with pytest.raises(InputError, match="before the model had “money”"):
        model.calibrate(sheet.assign(label=np.array(merged[300:])[sheet.index]))
    model.calibrate(sheet.assign(label=np.array(TRUTH[300:])[sheet.index]))


def test_one_small_class_that_was_labelled_whole_does_not_make_the_others_lack_rows():
    pile, met = np.array([0.0] + [7] * 60), np.array([10.0] + [5] * 60)
    assert _lacking_rows(pile, met, met, compete=True).sum() < 10
    met[0] = 400
    assert _lacking_rows(pile + 20, met, met, compete=True).sum() > 400
