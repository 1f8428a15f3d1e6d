"""An encoder works as its makers meant, from a folder or a hub."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from huggingface_hub import constants

from tiny_encoder import write_encoder
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.model.encoder import Encoder, EncoderSource, load_encoder
from wordsmooth.runtime.errors import InputError

VECTORS = {"a": [0, 2, 0, 0], "b": [0, 0, 4, 0], "query:": [0, 0, 0, 8]}
POOLING, PROMPTS = "1_Pooling/config.json", "config_sentence_transformers.json"
PROMPT = {PROMPTS: {"prompts": {"query": "query: "}, "default_prompt_name": "query"}}
COMMIT = "c" * 40


@pytest.mark.parametrize(
    ("options", "direction"),
    [
        ({}, [1, 2, 4, 0]),
        ({"external": True}, [1, 2, 4, 0]),
        ({"places": True}, [1.3, 2.3, 4.3, 0.3]),
        ({"places": True, "pooled": True}, [1, 2.1, 4.2, 0.2]),
        ({"files": {POOLING: {"pooling_mode_cls_token": True}}}, [1, 0, 0, 0]),
        ({"files": {POOLING: {"pooling_mode": "lasttoken"}}}, [0, 0, 1, 0]),
        ({"files": {POOLING: {"pooling_mode_weightedmean_tokens": True}}}, [1, 4, 12, 0]),
        ({"files": {"config.json": {"_name_or_path": "BAAI/bge-small-en"}}}, [1, 0, 0, 0]),
        ({"files": {"config.json": {"_name_or_path": "intfloat/e5-small-v2"}}}, [1, 2, 4, 8]),
        ({"files": {"README.md": "# E5-small-v2"}}, [1, 2, 4, 8]),
        ({"files": PROMPT}, [1, 2, 4, 8]),
        ({"files": {"sentence_bert_config.json": {"max_seq_length": 2}}}, [1, 2, 0, 0]),
    ],
)
def test_an_embedding_follows_the_recipe(tmp_path, options, direction):
    encoder = Encoder(EncoderSource(str(write_encoder(tmp_path, VECTORS, **options))))
    embedding = encoder.encode(["b", "a b", "a a a b"], jobs=2)[1]
    np.testing.assert_allclose(embedding, direction / np.linalg.norm(direction), atol=1e-6)


@pytest.mark.parametrize(
    ("settings", "stated", "expected"),
    [
        ({"transformer_task": "feature-extraction"}, 384, 384),
        ({"transformer_task": "feature-extraction"}, int(1e30), 256),
        ({"max_seq_length": 300}, 512, 300),
        ({}, 512, 256),
    ],
)
def test_a_text_is_cut_where_the_makers_cut_it(tmp_path, settings, stated, expected):
    files = {
        "sentence_bert_config.json": settings,
        "tokenizer_config.json": {"model_max_length": stated},
        "config.json": {"max_position_embeddings": 514},
    }
    encoder = Encoder(EncoderSource(str(write_encoder(tmp_path, VECTORS, files))))
    assert len(encoder.tokenizer.encode("a " * 600).ids) == expected


def test_a_first_token_after_the_prompt_is_refused(tmp_path):
    files = PROMPT | {POOLING: {"pooling_mode": "cls", "include_prompt": False}}
    with pytest.raises(InputError, match="first token after its prompt"):
        Encoder(EncoderSource(str(write_encoder(tmp_path, VECTORS, files))))


@pytest.mark.parametrize("layer", ["Dense", "LayerNorm"])
def test_layers_that_the_network_lacks_are_refused(tmp_path, layer):
    modules = [{"type": f"sentence_transformers.models.{layer}", "path": "2_Dense"}]
    with pytest.raises(InputError, match="layers after its pooling"):
        Encoder(EncoderSource(str(write_encoder(tmp_path, VECTORS, {"modules.json": modules}))))


def test_changed_external_weights_are_refused(tmp_path):
    source = Encoder(EncoderSource(str(write_encoder(tmp_path, VECTORS, external=True)))).source
    weights = tmp_path / "onnx/model.onnx_data"
    weights.write_bytes(weights.read_bytes()[::-1])
    with pytest.raises(InputError, match=r"weights file model\.onnx_data is not the one"):
        Encoder(source)


@pytest.fixture
def hub(tmp_path):
    """A hub of our own with one encoder, and a way to run the command against it."""
    files = {POOLING: {"pooling_mode": "max"}}
    folder = write_encoder(tmp_path / "hub", VECTORS, files, external=True)
    asked, failing = [], set()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            revision, _, name = self.path.partition("/resolve/")[2].partition("/")
            asked.append(revision)
            if name in failing:
                return self.send_error(403) or b""
            found = (folder / name).is_file()
            body = (folder / name).read_bytes() if found else b""
            self.send_response(200 if found else 404)
            if not found:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    (tmp_path / "rows.csv").write_text("text,label\na,x\na a,x\nb,y\nb b,y\n")
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "no_proxy": "127.0.0.1",
        }

        def run(*command):
            return subprocess.run(
                [sys.executable, "-m", "wordsmooth", *command],
                cwd=tmp_path,
                env=os.environ | settings,
                capture_output=True,
                text=True,
            )

        yield SimpleNamespace(run=run, asked=asked, failing=failing)
        server.shutdown()


def test_a_hub_gives_every_file_at_one_commit_and_is_then_left_alone(hub, tmp_path):
    train = "train", "rows.csv", "-o", "model", "--encoder", "made-up/tiny"
    hub.failing.add(POOLING)
    assert f"cannot be reached for its {POOLING}" in hub.run(*train).stderr
    hub.failing.clear()
    assert hub.run(*train).returncode == 0
    source = ShortTextClassifier.load(tmp_path / "model").model_.cascade.scorer.source
    assert (source.name, source.revision, source.recipe.pooling) == ("made-up/tiny", COMMIT, "max")
    assert len(source.checksums) == 3
    assert set(hub.asked) - {""} == {"main", COMMIT}
    hub.asked.clear()
    assert "b b,y,y" in hub.run("predict", "model", "rows.csv").stdout
    assert hub.asked == []


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The repository made-up/tiny in a cache with no marks for absent files, and no connection."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    repository = tmp_path / "models--made-up--tiny"
    write_encoder(repository / "snapshots" / COMMIT, VECTORS, {POOLING: {"pooling_mode": "max"}})
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(COMMIT)
    return repository / "snapshots" / COMMIT


def listed(monkeypatch, *files):
    """As `snapshot_download` leaves a cache."""
    listing = [SimpleNamespace(path=file) for file in files]
    monkeypatch.setattr("huggingface_hub.get_cached_repo_tree", lambda *_, **__: listing)


@pytest.mark.parametrize("listing", [True, False])
def test_a_cached_encoder_needs_no_connection(cache, monkeypatch, listing):
    if listing:
        listed(monkeypatch, "tokenizer.json", "onnx/model.onnx", POOLING)
    source = Encoder(EncoderSource("made-up/tiny")).source
    assert (source.revision, source.recipe.pooling) == (COMMIT, "max")


def test_a_cache_that_lacks_part_of_the_recipe_is_refused_offline(cache, monkeypatch):
    listed(monkeypatch, "tokenizer.json", "onnx/model.onnx", POOLING)
    (cache / POOLING).unlink()
    with pytest.raises(InputError, match=f"cannot be reached for its {POOLING}"):
        Encoder(EncoderSource("made-up/tiny"))


def test_a_model_follows_its_encoder_to_another_folder(tmp_path, wordsmooth):
    (tmp_path / "rows.csv").write_text("text,label\na,x\na a,x\nb,y\nb b,y\n")
    wordsmooth("train", "rows.csv", "-o", "m", "--encoder", write_encoder(tmp_path / "a", VECTORS))
    before = wordsmooth("predict", "m", "rows.csv").out
    (tmp_path / "a").rename("b")
    load_encoder.cache_clear()
    assert "--encoder" in wordsmooth("predict", "m", "rows.csv", status=2).err
    assert wordsmooth("predict", "m", "rows.csv", "--encoder", "b").out == before
    other = write_encoder(tmp_path / "c", VECTORS, places=True)
    assert "not the one" in wordsmooth("predict", "m", "rows.csv", "--encoder", other, status=2).err
