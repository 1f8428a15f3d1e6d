"""An encoder works as its makers meant, from a folder or a hub."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from tiny_encoder import write_encoder
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.model.encoder import Encoder, EncoderSource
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
        ({"files": PROMPT}, [1, 2, 4, 8]),
        ({"files": {"sentence_bert_config.json": {"max_seq_length": 2}}}, [1, 2, 0, 0]),
    ],
)
def test_an_embedding_follows_the_recipe(tmp_path, options, direction):
    encoder = Encoder(EncoderSource(str(write_encoder(tmp_path, VECTORS, **options))))
    embedding = encoder.encode(["b", "a b", "a a a b"], jobs=2)[1]
    np.testing.assert_allclose(embedding, direction / np.linalg.norm(direction), atol=1e-6)


def test_layers_that_the_network_lacks_are_refused(tmp_path):
    modules = [{"type": "sentence_transformers.models.Dense", "path": "2_Dense"}]
    with pytest.raises(InputError, match="layers after its pooling"):
        Encoder(EncoderSource(str(write_encoder(tmp_path, VECTORS, {"modules.json": modules}))))


def test_changed_external_weights_are_refused(tmp_path):
    source = Encoder(EncoderSource(str(write_encoder(tmp_path, VECTORS, external=True)))).source
    weights = tmp_path / "onnx/model.onnx_data"
    weights.write_bytes(weights.read_bytes()[::-1])
    with pytest.raises(InputError, match=r"weights file model\.onnx_data is not the one"):
        Encoder(source)


def test_a_hub_gives_every_file_at_one_commit(tmp_path):
    files = {POOLING: {"pooling_mode": "max"}}
    folder, asked = write_encoder(tmp_path / "hub", VECTORS, files, external=True), []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            revision, _, name = self.path.partition("/resolve/")[2].partition("/")
            asked.append(revision)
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
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "no_proxy": "127.0.0.1",
        }
        command = ["train", "rows.csv", "-o", "model", "--encoder", "made-up/tiny"]
        subprocess.run(
            [sys.executable, "-m", "wordsmooth", *command],
            cwd=tmp_path,
            env=os.environ | settings,
            check=True,
        )
        hub.shutdown()
    source = ShortTextClassifier.load(tmp_path / "model").model_.cascade.scorer.source
    assert (source.name, source.revision, source.recipe.pooling) == ("made-up/tiny", COMMIT, "max")
    assert len(source.checksums) == 3
    assert set(asked) - {""} == {"main", COMMIT}
