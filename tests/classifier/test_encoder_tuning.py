"""Tuning, and exporting, with a tiny transformer."""

import shutil
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from made_up import TICKETS
from tiny_encoder import write_encoder, write_transformer
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.model import encoder as encoders
from wordsmooth.classifier.model.encoder import Encoder, EncoderSource, TorchEncoder
from wordsmooth.classifier.training import tuning
from wordsmooth.classifier.training.cascade import TUNED_FOLDS, _merged
from wordsmooth.classifier.training.folds import validation_splits
from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.progress import counting, showing_progress

RNG = np.random.default_rng(0)
WORDS = ["".join(letters) for letters in RNG.choice(list("bdgklmnprstvaeio"), (3000, 7))]
SECRETS = ["hunter2", "letmein7"]
# A word's class shows in one faint dimension of 128, which tuning can learn to heed.
VECTORS = dict(zip(WORDS + SECRETS, RNG.normal(size=(3002, 128)), strict=True))


def corpus(count, seed):
    texts = np.random.default_rng(seed).choice(WORDS, (count, 4))
    sums = np.array([sum(VECTORS[word][5] for word in text) for text in texts])
    return list(map(" ".join, texts)), np.where(sums > 0, "up", "down")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return write_transformer(tmp_path_factory.mktemp("tiny"), VECTORS)


@pytest.fixture(scope="module")
def tuned(tiny, tmp_path_factory):
    """The file of a model whose encoder is gone. One of its texts held a secret."""
    folder = tmp_path_factory.mktemp("tuned")
    train(shutil.copytree(tiny, folder / "encoder"), SECRETS[0], jobs=1).save(folder / "model")
    shutil.rmtree(folder / "encoder")
    return folder / "model"


def train(encoder, secret, jobs):
    texts, labels = corpus(600, seed=0)
    texts[0] += f" {secret}"
    return ShortTextClassifier(encoder=encoder, tune=True, n_jobs=jobs).fit(texts, labels)


def test_a_tuned_model_beats_the_words_and_expects_what_it_gets(tuned):
    model, test = ShortTextClassifier.load(tuned), corpus(2000, seed=1)
    assert model.score(*test) > ShortTextClassifier().fit(*corpus(600, seed=0)).score(*test) + 0.1
    assert model.estimate_.accuracy == pytest.approx(model.score(*test), abs=0.06)
    assert model.predict_proba(test[0]).max(1).mean() == pytest.approx(model.score(*test), abs=0.06)


def test_the_file_holds_the_network_in_8_bits_and_predicts_without_pytorch(tuned):
    graph = ShortTextClassifier.load(tuned).model_.cascade.scorer.source.held.graph
    assert len(graph) < 1.2 * (len(VECTORS) + 512 + 6 * 128) * 128
    assert sys.prefix.encode() not in graph.tobytes()
    script = (
        "import sys; from wordsmooth import ShortTextClassifier as S; "
        "S.load(sys.argv[1]).predict(['a']); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tuned], check=True)


def test_neither_the_jobs_nor_a_secret_leave_a_trace_in_the_file(tuned, tiny, tmp_path):
    encoder = shutil.copytree(tiny, tuned.with_name("encoder"))
    train(encoder, SECRETS[1], jobs=2).save(tmp_path / "model")
    shutil.rmtree(encoder)
    assert (tmp_path / "model").read_bytes() == tuned.read_bytes()


def test_no_network_scores_a_row_that_it_learned_from(tiny, monkeypatch):
    monkeypatch.setattr(tuning, "NETWORK_RATE", 3e-3)  # so that it learns by heart
    monkeypatch.setattr(tuning, "PASSES", 20)
    texts, truth = corpus(300, seed=0)[0], np.eye(2)[np.random.default_rng(1).integers(2, size=300)]
    rows, tuner = np.arange(300), tuning.Tuner(str(tiny), seed=0, jobs=1)
    splits = [(rows[:150], rows[150:]), (rows[:150], rows[:150])]
    scores, _ = tuner.tune(texts, tuning.sparse.csr_array(truth), np.ones(300), False, splits)
    unseen, seen = np.split(scores.argmax(1) == np.roll(truth.argmax(1), 150), 2)
    assert unseen.mean() < 0.6 and seen.mean() > 0.95


@given(st.integers(20, 12_000), st.sampled_from(["random", "times", "groups"]))
def test_merged_folds_hold_out_what_their_parts_did(count, kind):
    rng = np.random.default_rng(count)
    by = [np.arange(count) % 7 if kind == name else None for name in ("times", "groups")]
    splits = validation_splits(rng.integers(3, size=count), np.arange(count), *by, seed=0)
    merged = _merged(splits)
    held, before = (np.concatenate([test for _, test in some]) for some in (merged, splits))
    assert len(merged) <= TUNED_FOLDS and len(held) >= min(len(before), 2000)
    assert len(set(held)) == len(held) and np.isin(held, before).all()
    for train, test in merged:
        assert all(np.isin(train, own).all() for own, rows in splits if rows[0] in test)


def test_merged_folds_leave_a_small_class_most_of_its_rows():
    answers = np.repeat(np.arange(63), 5)
    for train, _ in _merged(validation_splits(answers, np.arange(315), None, None, seed=0)):
        assert np.bincount(answers[train], minlength=63).min() >= 2


def test_the_work_is_capped_however_large_the_file(tiny, monkeypatch):
    monkeypatch.setattr(tuning, "MOST_WORK", 1e9)
    tuner = tuning.Tuner(str(tiny), seed=0, jobs=1)
    small, large = (len(tuner.sample(corpus(count, seed=0)[0])) for count in (5000, 20_000))
    assert 100 < small == large < 1000


def test_an_encoder_with_no_onnx_file_is_exported_with_its_recipe(tmp_path):
    prompts = {"prompts": {"classification": f"{WORDS[0]} "}}
    files = {"config_sentence_transformers.json": prompts, "README.md": "# bge-tiny"}
    folder = str(write_transformer(tmp_path, VECTORS, layers=3, files=files))
    texts, exported = [WORDS[1], " ".join(WORDS[:9])], Encoder(EncoderSource(folder))
    assert exported.source.recipe.quantised and len(exported.source.recipe.layers) == 2
    bert = TorchEncoder(folder).network.model[0].auto_model
    for places, found in zip([[1], range(9)], exported.encode(texts, 1), strict=True):
        first = bert(torch.tensor([[1, 2, *np.add(places, 2)]]))[0][0, 0].numpy(force=True)
        assert found @ first / np.linalg.norm(first) > 0.999


def test_validation_drops_an_encoder_that_does_harm(wordsmooth):
    rng = np.random.default_rng(0)
    rows = [f"{' '.join(rng.choice(WORDS[n % 4 : 200 : 4], 2))},{n % 4}" for n in range(300)]
    Path("rows.csv").write_text("\n".join(["text,label", *rows]))
    noise = write_encoder(Path("noise"), {word: rng.normal(size=2) for word in WORDS})
    assert "did harm" in wordsmooth("train", "rows.csv", "-o", "m", "--encoder", noise).out
    wordsmooth("train", "rows.csv", "-o", "plain")
    answers = wordsmooth("predict", "m", "rows.csv", "--encoder", noise).out
    assert answers == wordsmooth("predict", "plain", "rows.csv").out


def test_what_cannot_be_tuned_is_refused_with_the_cause(tiny, tmp_path, monkeypatch):
    def fit(**parameters):
        ShortTextClassifier(**parameters).fit(*zip(*TICKETS, strict=True))

    with pytest.raises(InputError, match="an ONNX file cannot be tuned"):
        fit(tune=True, encoder=write_encoder(tmp_path, {"a": [1, 0]}))
    with pytest.raises(InputError, match="cannot be distilled"):
        fit(tune=True, distil=True)
    monkeypatch.setattr(encoders, "find_spec", lambda name: name != "torch")
    for parameters in {"tune": True}, {"encoder": tiny}:
        with pytest.raises(InputError, match=r"(?s)pip install '\.\[tune\]'.*CUDA.*whl/cpu"):
            fit(**parameters)


def test_progress_shows_the_time_left_and_stops_its_threads(capsys, monkeypatch):
    monkeypatch.setattr("wordsmooth.runtime.progress._DELAY", 0)
    with showing_progress(True), counting("Tuning", 10) as advance:
        threading.Event().wait(0.15)
        advance(5)
    assert "Tuning:  50%" in (shown := capsys.readouterr().err) and "00:00 left" in shown
    with pytest.raises(CancelledError):
        advance(1)
