"""A pretrained sentence encoder, run by ONNX Runtime. It needs the `encoder` extra."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier.model.encoder_files import locate, needed_files
from wordsmooth.classifier.model.recipe import Recipe, read_recipe
from wordsmooth.files.checksum import file_checksum
from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.parallel import in_threads
from wordsmooth.vectors.tokenizer import load_tokenizer

if TYPE_CHECKING:
    from wordsmooth.classifier.model.network import Network

_TOKENS_PER_BATCH = 512
_POOLED_OUTPUT = "sentence_embedding"
_NETWORK = "model.onnx"
_PROBES = ("The printer jams.", "Why was I charged twice for one order?", "Groups of finite rank")


@dataclass(frozen=True)
class EncoderSource:
    """A folder, or a Hugging Face repository and commit. A model records the other two as well.

    `checksums` pairs each file's role with its SHA-256.
    """

    name: str
    revision: str | None = None
    checksums: tuple[tuple[str, str], ...] = ()
    recipe: Recipe | None = None


# The least cosine of the 8-bit network to the full one. MiniLM's is 0.997.
LEAST_AGREEMENT = 0.99


class Encoder:
    """Embeddings of unit length, by the encoder's own recipe.

    A source with no recipe yet gets 8-bit products if they agree with full precision, and its inner
    layers. Another `network` than the usual one runs as it is.
    """

    def __init__(self, source: EncoderSource, network: str = _NETWORK) -> None:
        # onnxruntime and huggingface_hub send telemetry unless these are set before their import.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        if not all(map(find_spec, ("huggingface_hub", "onnx", "onnxruntime"))):
            raise InputError(
                "An encoder needs the encoder extra. In the wordsmooth folder, run: "
                "pip install '.[encoder]'"
            )
        try:
            name, revision, find = locate(source.name, source.revision, network)
            # The recipe comes first, so that a cache that has the network has the recipe too.
            recipe, has_layers = (
                (source.recipe, False) if source.recipe else read_recipe(name, find)
            )
            files = needed_files(find, network)
            checksums = {role: file_checksum(path) for role, path in files.items()}
            for role, expected in source.checksums:
                if checksums.get(role) != expected:
                    raise ValueError(f"its {role} is not the one that the model was trained with")
            self.tokenizer = load_tokenizer(files["tokenizer"].read_bytes(), recipe.most_tokens)
            # sentence-transformers counts all of a bare prompt's tokens but the closing one.
            self._prompt_tokens = (
                len(self.tokenizer.encode(recipe.prompt).ids) - 1 if recipe.prompt else 0
            )
            self._open(files["network"], recipe)
            if has_layers and self._output != _POOLED_OUTPUT:
                raise ValueError(f"it has layers after its pooling, but no {_POOLED_OUTPUT} output")
            if not source.recipe and network == _NETWORK and len(files) == 2:  # one file of weights
                self._improve(files["network"])
        except Exception as error:  # the libraries share no narrower class
            raise InputError(
                f"Cannot load the encoder {source.name}: {error}\nAn encoder is a Hugging Face "
                f"repository or a folder, with onnx/{network} and tokenizer.json."
                + " If it has moved, name it with --encoder."
                * bool(source.checksums)
            ) from error
        self.source = EncoderSource(name, revision, tuple(checksums.items()), self._recipe)

    def _open(self, path: Path, recipe: Recipe, parsed: "Network | None" = None) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # in case the caller has imported it already
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches run side by side, which keeps results the same
        graph: Path | bytes = path
        if recipe.layers or recipe.quantised:
            from wordsmooth.classifier.model.network import Network

            graph = (parsed or Network(path)).rewritten(recipe.layers, recipe.quantised)
        self._session, self._recipe = onnxruntime.InferenceSession(graph, options), recipe
        outputs = [output.name for output in self._session.get_outputs()]
        pooled = recipe.pooled_output and _POOLED_OUTPUT in outputs
        self._output = _POOLED_OUTPUT if pooled else outputs[0]
        self._inputs = [given.name for given in self._session.get_inputs()]
        if unknown := set(self._inputs) - set(_inputs(np.zeros((1, 1), np.int64))):
            raise ValueError(f"its network needs the input {unknown.pop()}")

    def _improve(self, path: Path) -> None:
        from wordsmooth.classifier.model.network import Network

        if layers := (parsed := Network(path)).inner_layers():
            exact, recipe = self.encode(_PROBES, 1), replace(self._recipe, layers=layers)
            self._open(path, replace(recipe, quantised=True), parsed)
            if np.sum(self.encode(_PROBES, 1) * exact, axis=1).mean() < LEAST_AGREEMENT:
                self._open(path, recipe)

    def encode(self, texts: Sequence[str], jobs: int) -> np.ndarray:
        """Shape (texts, size), for one text or more."""
        return self.encode_layers(texts, jobs)[0]

    def encode_layers(self, texts: Sequence[str], jobs: int) -> list[np.ndarray]:
        """The embeddings, and then the mean of each inner layer."""
        prompted = (self._recipe.prompt + text for text in texts)
        cased = map(str.lower, prompted) if self._recipe.lower_case else prompted
        tokens = [self.tokenizer.encode(text).ids or [0] for text in cased]
        by_length = defaultdict(list)  # texts of one length need no padding
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        batches = [
            rows[start : start + size]
            for length, rows in by_length.items()
            for size in [max(1, _TOKENS_PER_BATCH // length)]
            for start in range(0, len(rows), size)
        ]
        pooled = in_threads(
            lambda rows: self.embed([tokens[row] for row in rows]), batches, jobs, "Encoding"
        )
        order = np.argsort(np.concatenate(batches))
        return [np.vstack(layer)[order] for layer in zip(*pooled, strict=True)]

    def knows(self, text: str) -> bool:
        """Whether any letter or digit of `text` is in the encoder's vocabulary."""
        ids = self.tokenizer.encode(text).ids
        return any(map(str.isalnum, self.tokenizer.decode(ids, skip_special_tokens=True)))

    def embed(self, batch: list[list[int]]) -> list[np.ndarray]:
        """As `encode_layers`, for token sequences of one length."""
        known = _inputs(np.array(batch, np.int64))
        given = {name: known[name] for name in self._inputs}
        states, *inner = self._session.run([self._output, *self._recipe.layers], given)
        pooled = self._recipe.pool(states, self._prompt_tokens) if states.ndim == 3 else states
        return [
            unit_rows(rows.astype(np.float32)) for rows in (pooled, *(s.mean(1) for s in inner))
        ]


def _inputs(ids: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
        "position_ids": np.zeros_like(ids) + np.arange(ids.shape[1]),
    }


load_encoder = lru_cache(maxsize=2)(Encoder)
