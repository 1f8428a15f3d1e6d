"""The real encoder, from Hugging Face."""

import os
import shutil
from dataclasses import replace

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from made_up import TICKETS
from project import ROOT
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.model.encoder import EncoderSource, TorchEncoder, load_encoder
from wordsmooth.runtime.errors import InputError

pytestmark = pytest.mark.system
NAME = "Xenova/all-MiniLM-L6-v2"
TEXTS, LABELS = zip(*TICKETS, strict=True)
NEW_WORDS = ["monitor", "username", "ʘʘʘ ʭʭʭ", "a much longer text about a broken mouse " * 90]


def test_an_encoder_knows_words_that_training_lacked(tmp_path):
    for jobs in (1, 2):
        ShortTextClassifier(encoder=NAME, n_jobs=jobs).fit(TEXTS, LABELS).save(tmp_path / str(jobs))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    model = ShortTextClassifier.load(tmp_path / "1")
    assert list(model.predict(NEW_WORDS[:2])) == ["hardware", "account"]
    assert list(model.model_.predict(NEW_WORDS).known) == [True, True, False, True]
    alone = np.vstack([model.predict_proba([text]) for text in NEW_WORDS])
    np.testing.assert_allclose(model.predict_proba(NEW_WORDS), alone, atol=1e-4)
    (why,) = model.explain(["the monitor"])
    assert why.encoder > 0
    assert why.bias + why.encoder + sum(why.words.values()) == pytest.approx(why.score, abs=1e-4)


def test_a_folder_serves_as_an_encoder_until_it_changes(tmp_path):
    with pytest.raises(InputError, match=r"(?s)Cannot load the encoder.*tokenizer\.json"):
        ShortTextClassifier(encoder=tmp_path).fit(TEXTS, LABELS)
    for file in ("tokenizer.json", "onnx/model.onnx"):
        shutil.copy(hf_hub_download(NAME, file), tmp_path)
    model = ShortTextClassifier(encoder=tmp_path).fit(TEXTS, LABELS)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    with (tmp_path / "tokenizer.json").open("a") as tokenizer:
        tokenizer.write(" ")
    with pytest.raises(
        InputError, match="tokenizer is not the one that the model was trained with"
    ):
        model.predict(["monitor"])


def test_an_encoder_with_no_onnx_file_embeds_as_its_makers_onnx_file_does():
    weights = TorchEncoder("sentence-transformers/all-MiniLM-L6-v2")
    own = load_encoder(weights.holding(weights.network, inner_layers=True))
    published = load_encoder(EncoderSource(NAME))
    assert own.source.recipe.quantised
    layers = zip(own.encode_layers(TEXTS, 1), published.encode_layers(TEXTS, 1), strict=True)
    assert min(np.sum(ours * theirs, axis=1).min() for ours, theirs in layers) > 0.99


def test_the_recommended_encoder_is_tuned_into_a_small_file(tmp_path):
    ShortTextClassifier(tune=True).fit(TEXTS, LABELS).save(tmp_path / "model")
    assert (tmp_path / "model").stat().st_size < 40e6
    model = ShortTextClassifier.load(tmp_path / "model")
    assert list(model.predict(NEW_WORDS[:2])) == ["hardware", "account"]
    assert list(model.model_.predict(NEW_WORDS).known) == [True, True, False, True]


def test_a_format_1_model_with_an_encoder_still_gives_its_answers():
    model = ShortTextClassifier.load(ROOT / "tests/data/format-1-encoder.model")
    probabilities = model.predict_proba(["monitor", "username", "Pasword, again!"])
    np.testing.assert_allclose(probabilities[:, 1], [0.8971, 0.2237, 0.0417], atol=1e-3)


def test_eight_bits_agree_with_full_precision_and_no_text_depends_on_its_batch():
    quick = load_encoder(EncoderSource(NAME))
    recipe = quick.source.recipe
    assert recipe.quantised and len(recipe.layers) == 2 and recipe.most_tokens == 256
    exact = load_encoder(replace(quick.source, recipe=replace(recipe, quantised=False)))
    together = np.hstack(quick.encode_layers(TEXTS, 2))
    cosines = np.sum(together * np.hstack(exact.encode_layers(TEXTS, 2)), axis=1) / 3
    assert 0.99 < cosines.min() < 0.99999
    alone = np.vstack([np.hstack(quick.encode_layers([text], 1)) for text in TEXTS])
    np.testing.assert_allclose(together, alone, atol=1e-6)
