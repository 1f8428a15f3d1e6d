"""A pretrained sentence encoder, run by ONNX Runtime. It needs the `encoder` extra."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier.model.encoder_files import (
    has_only_weights,
    locate,
    needed_files,
    weights_folder,
)
from wordsmooth.classifier.model.recipe import POOLED_OUTPUT, Recipe, read_recipe
from wordsmooth.files.checksum import file_checksum
from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.parallel import in_threads
from wordsmooth.vectors.tokenizer import load_tokenizer

if TYPE_CHECKING:
    from wordsmooth.classifier.model.torch_network import TorchNetwork

_TOKENS_PER_BATCH = 512
_NETWORK = "model.onnx"
_PROBES = ("The printer jams.", "Why was I charged twice for one order?", "Groups of finite rank")
_EXTRAS = {
    "encoder": ("huggingface_hub", "onnx", "onnxruntime"),
    "tune": ("huggingface_hub", "onnxruntime", "onnxscript", "sentence_transformers", "torch"),
}
_WITHOUT_CUDA = (
    "\nOn Linux, PyTorch comes with gigabytes of CUDA. If you have no GPU, first run: "
    "pip install torch --index-url https://download.pytorch.org/whl/cpu"
)


@dataclass(frozen=True, eq=False)
class HeldEncoder:
    """The bytes of an ONNX graph that runs as it is, and of its tokenizer.json."""

    graph: np.ndarray
    tokenizer: np.ndarray


@dataclass(frozen=True)
class EncoderSource:
    """A folder, or a Hugging Face repository and commit. A model records the others as well.

    `checksums` pairs each file's role with its SHA-256. A network that was tuned or exported is in
    no file, so it is `held`.
    """

    name: str
    revision: str | None = None
    checksums: tuple[tuple[str, str], ...] = ()
    recipe: Recipe | None = None
    held: HeldEncoder | None = None


def require_extra(extra: str, what: str) -> None:
    """Call this before its libraries are imported."""
    # onnxruntime and huggingface_hub send telemetry unless these are set by then.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    if not all(map(find_spec, _EXTRAS[extra])):
        raise InputError(
            f"{what} needs the {extra} extra. In the wordsmooth folder, run: "
            f"pip install '.[{extra}]'" + _WITHOUT_CUDA * (extra == "tune")
        )


@contextmanager
def _loading(source: EncoderSource) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # the libraries share no narrower class
        raise InputError(
            f"Cannot load the encoder {source.name}: {error}\nAn encoder is a Hugging Face "
            "repository or a folder, with tokenizer.json, and onnx/model.onnx or model.safetensors."
            + " If it has moved, name it with --encoder."
            * bool(source.checksums)
        ) from error


class TorchEncoder:
    """An encoder with its `network` in PyTorch. It needs the `tune` extra."""

    def __init__(self, name: str) -> None:
        from wordsmooth.classifier.model.torch_network import TorchNetwork

        with _loading(EncoderSource(name)):
            name, revision, find = locate(name, None, _NETWORK)
            self._recipe, _ = read_recipe(name, find)
            self._source = EncoderSource(name, revision, (), self._recipe)
            folder = weights_folder(find)
            self._saved = (folder / "tokenizer.json").read_bytes()
            self._tokenizer = load_tokenizer(self._saved, self._recipe.most_tokens)
            prompt_tokens = self._recipe.prompt_tokens(self._tokenizer)
            self.network = TorchNetwork(folder, self._recipe.pooling, prompt_tokens)

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return self._recipe.tokens(self._tokenizer, texts)

    def holding(self, network: "TorchNetwork", inner_layers: bool = False) -> EncoderSource:
        """A source that holds this `network`, in 8 bits if they agree with full precision."""
        from wordsmooth.classifier.model.network import Network

        with _loading(self._source):
            exact = unit_rows(network.in_full_precision(self.tokens(_PROBES)))
            for quantised in (True, False):
                parsed = Network(network.exported())
                layers = parsed.inner_layers() if inner_layers else ()
                recipe = replace(self._recipe, layers=layers, quantised=quantised)
                parts = parsed.rewritten(layers, quantised, tables=True), self._saved
                del parsed  # it is large
                held = HeldEncoder(*(np.frombuffer(part, np.uint8) for part in parts))
                if Encoder(source := replace(self._source, recipe=recipe, held=held)).gives(exact):
                    return source
            raise ValueError("its export does not give the same embeddings")


# The least cosine of the 8-bit network to the full one. MiniLM's is 0.997.
LEAST_AGREEMENT = 0.99


class Encoder:
    """Embeddings of unit length, by the encoder's own recipe.

    A source with no recipe yet gets 8-bit products if they agree with full precision, and its inner
    layers. Another `network` than the usual one runs as it is.
    """

    def __init__(self, source: EncoderSource, network: str = _NETWORK) -> None:
        require_extra("encoder", "An encoder")
        with _loading(source):
            if not source.recipe and network == _NETWORK:
                source = _exported_if_needed(source)
            if source.held and source.recipe:
                self.tokenizer = load_tokenizer(
                    source.held.tokenizer.tobytes(), source.recipe.most_tokens
                )
                self._open(source.held.graph.tobytes(), source.recipe)
                self.source = source
            else:
                self.source = self._open_files(source, network)

    def _open_files(self, source: EncoderSource, network: str) -> EncoderSource:
        from wordsmooth.classifier.model.network import Network

        name, revision, find = locate(source.name, source.revision, network)
        recipe, has_layers = (source.recipe, False) if source.recipe else read_recipe(name, find)
        files = needed_files(find, network)
        checksums = {role: file_checksum(path) for role, path in files.items()}
        for role, expected in source.checksums:
            if checksums.get(role) != expected:
                raise ValueError(f"its {role} is not the one that the model was trained with")
        self.tokenizer = load_tokenizer(files["tokenizer"].read_bytes(), recipe.most_tokens)
        path, changed = files["network"], recipe.layers or recipe.quantised
        graph = Network(path).rewritten(recipe.layers, recipe.quantised) if changed else path
        self._open(graph, recipe)
        if has_layers and self._output != POOLED_OUTPUT:
            raise ValueError(f"it has layers after its pooling, but no {POOLED_OUTPUT} output")
        if not source.recipe and network == _NETWORK and len(files) == 2:  # one file of weights
            self._improve(path)
        return EncoderSource(name, revision, tuple(checksums.items()), self._recipe)

    def _open(self, graph: Path | bytes, recipe: Recipe) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # in case the caller has imported it already
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches run side by side, which keeps results the same
        slower = ["SkipLayerNormFusion"]  # than the steps that it would replace
        self._session = onnxruntime.InferenceSession(graph, options, disabled_optimizers=slower)
        self._recipe, self._prompt_tokens = recipe, recipe.prompt_tokens(self.tokenizer)
        outputs = [output.name for output in self._session.get_outputs()]
        pooled = recipe.pooled_output and POOLED_OUTPUT in outputs
        self._output = POOLED_OUTPUT if pooled else outputs[0]
        self._inputs = [given.name for given in self._session.get_inputs()]
        if unknown := set(self._inputs) - set(_inputs(np.zeros((1, 1), np.int64))):
            raise ValueError(f"its network needs the input {unknown.pop()}")

    def _improve(self, path: Path) -> None:
        from wordsmooth.classifier.model.network import Network

        if layers := (parsed := Network(path)).inner_layers():
            exact, recipe = self.encode(_PROBES, 1), replace(self._recipe, layers=layers)
            self._open(parsed.rewritten(layers, True), replace(recipe, quantised=True))
            if not self.gives(exact):
                self._open(Network(path).rewritten(layers, False), recipe)

    def gives(self, exact: np.ndarray) -> bool:
        """Whether it agrees with these embeddings of the probes."""
        return bool(np.sum(self.encode(_PROBES, 1) * exact, axis=1).mean() >= LEAST_AGREEMENT)

    def encode(self, texts: Sequence[str], jobs: int) -> np.ndarray:
        """Shape (texts, size), for one text or more."""
        return self.encode_layers(texts, jobs)[0]

    def encode_layers(self, texts: Sequence[str], jobs: int) -> list[np.ndarray]:
        """The embeddings, and then the mean of each inner layer."""
        tokens = self._recipe.tokens(self.tokenizer, texts)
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


def _exported_if_needed(source: EncoderSource) -> EncoderSource:
    name, _, find = locate(source.name, source.revision, _NETWORK)
    read_recipe(name, find)  # first, so that a cache that has the network has the recipe too
    if not has_only_weights(find, _NETWORK):
        return source
    require_extra("tune", f"{source.name} has no ONNX file, and making one")
    encoder = TorchEncoder(source.name)
    return encoder.holding(encoder.network, inner_layers=True)


def _inputs(ids: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
        "position_ids": np.zeros_like(ids) + np.arange(ids.shape[1]),
    }


load_encoder = lru_cache(maxsize=2)(Encoder)
