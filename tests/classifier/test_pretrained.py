"""What pretrained vectors and an encoder add."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from made_up import TICKETS, topical_corpus
from tiny_encoder import write_encoder
from wordsmooth import ShortTextClassifier
from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier.model.encoder import Encoder, load_encoder
from wordsmooth.classifier.views.text_map import map_texts
from wordsmooth.runtime.errors import InputError
from wordsmooth.vectors import wordllama

TEST_TEXTS, TEST_LABELS = topical_corpus(1000, seed=1)


def test_the_default_knows_english_words_that_training_lacked(tmp_path, monkeypatch):
    ShortTextClassifier().fit(*zip(*TICKETS, strict=True)).save(tmp_path / "model")
    monkeypatch.setattr(wordllama, "distribution", None)  # the file must not need the package
    wordllama.token_vectors.cache_clear()
    wordllama.lower_case_pieces.cache_clear()
    model = ShortTextClassifier.load(tmp_path / "model")
    assert list(model.predict(["monitor", "username"])) == ["hardware", "account"]
    assert list(model.model_.predict(["monitor", "Разу Сераву"]).known) == [True, False]


def test_validation_drops_the_vectors_where_they_do_not_help():
    assert len(ShortTextClassifier().fit(*topical_corpus(1500, seed=0)).model_.scorers) == 1


@pytest.fixture
def encoder(tmp_path):
    """It knows each word's class."""
    texts, labels = topical_corpus(20_000, seed=2)
    classes = np.eye(4)[np.unique(labels, return_inverse=True)[1]]
    sums = {}
    for text, row in zip(texts, classes, strict=True):
        for word in text.split():
            sums[word] = sums.get(word, 0) + row
    return write_encoder(tmp_path / "encoder", {w: np.eye(4)[s.argmax()] for w, s in sums.items()})


def test_only_doubtful_texts_are_encoded_and_neighbours_change_nothing(encoder, monkeypatch):
    model, *others = (
        ShortTextClassifier(encoder=encoder).fit(*topical_corpus(2500, s)) for s in range(3)
    )
    encoded, encode = [], Encoder.encode_layers
    monkeypatch.setattr(
        Encoder, "encode_layers", lambda *given: encoded.extend(given[1]) or encode(*given)
    )
    probabilities = model.predict_proba(TEST_TEXTS)
    by_words = replace(model.model_, cascade=None).predict(TEST_TEXTS).confidence
    assert set(encoded) == set(np.array(TEST_TEXTS)[by_words.argsort()[: len(encoded)]]) != set()
    for other in others:
        other.predict(TEST_TEXTS)
    assert len(encoded) < 0.65 * 3 * len(TEST_TEXTS)
    right = model.classes_[probabilities.argmax(axis=1)] == TEST_LABELS
    assert probabilities.max(axis=1).mean() == pytest.approx(right.mean(), abs=0.04)
    alone = np.vstack([model.predict_proba([text]) for text in TEST_TEXTS[:30]])
    np.testing.assert_allclose(probabilities[:30], alone, atol=1e-4)


def test_a_distilled_model_gains_from_the_encoder_and_runs_without_it(encoder, tmp_path):
    texts, labels = topical_corpus(3000, seed=0)
    given = texts[:60], labels[:60], texts[60:]
    with pytest.raises(InputError, match="Distilling needs an encoder, and unlabelled texts"):
        ShortTextClassifier(encoder=encoder, distil=True).fit(*given[:2])
    ShortTextClassifier(encoder=encoder, distil=True).fit(*given).save(tmp_path / "model")
    shutil.rmtree(encoder)
    taught = ShortTextClassifier.load(tmp_path / "model").score(TEST_TEXTS, TEST_LABELS)
    assert taught > ShortTextClassifier().fit(*given).score(TEST_TEXTS, TEST_LABELS) + 0.02


def test_a_model_keeps_the_embedding_of_no_training_text(tmp_path):
    texts, labels = topical_corpus(90, seed=0)
    rng, words = np.random.default_rng(0), sorted({w for text in texts for w in text.split()})
    topics = {
        word: label for text, label in zip(texts, labels, strict=True) for word in text.split()
    }
    meanings = {label: rng.normal(size=64) for label in sorted(set(labels))}
    vectors = {word: rng.normal(size=64) + meanings[topics[word]] / 2 for word in words}
    folder = write_encoder(tmp_path / "encoder", vectors)
    model = ShortTextClassifier(encoder=folder).fit(texts, labels).model_
    head, prepared = model.cascade.scorer, model.preparation.prepared(texts)
    points = unit_rows(load_encoder(head.source).encode(prepared, 1) - head.centre)
    assert len(head.landmarks) > 90
    assert (points @ head.landmarks.T).max() < 0.95


def test_pick_and_discover_see_a_pile_by_the_model_s_encoder(encoder, wordsmooth, monkeypatch):
    ShortTextClassifier(encoder=encoder).fit(*topical_corpus(60, seed=0)).save("m")
    Path("pile.csv").write_text("\n".join(["text", *topical_corpus(300, seed=1)[0]]))
    encoder.rename("moved")
    load_encoder.cache_clear()
    embedded = []

    def spy(texts, embeddings, *rest):
        embedded.append(embeddings is not None)
        return map_texts(texts, embeddings, *rest)

    monkeypatch.setattr("wordsmooth.classifier.exploring.sample.map_texts", spy)
    for command in ("pick", "discover"):
        asked = [command, "pile.csv", "--model", "m", "-o", f"{command}.csv"]
        assert "--encoder" in wordsmooth(*asked, status=2).err
        wordsmooth(*asked, "--encoder", "moved")
    assert embedded == [True, True]
