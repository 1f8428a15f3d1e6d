"""A pretrained sentence encoder, run by ONNX Runtime. It needs the `encoder` extra."""

import mmap
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier.model.recipe import Find, Recipe, read_recipe
from wordsmooth.files.checksum import file_checksum
from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.parallel import in_threads

_TOKENS_PER_BATCH = 512
_POOLED_OUTPUT = "sentence_embedding"
# How ONNX encodes the key "location" of a tensor's external data, and its value's length.
_EXTERNAL_DATA = re.compile(rb"\x0a\x08location\x12([\x01-\x7f])")


@dataclass(frozen=True)
class EncoderSource:
    """A folder, or a Hugging Face repository and commit. A model records the other two as well.

    `checksums` pairs each file's role with its SHA-256.
    """

    name: str
    revision: str | None = None
    checksums: tuple[tuple[str, str], ...] = ()
    recipe: Recipe | None = None


class Encoder:
    """Embeddings of unit length, by the encoder's own recipe.

    It runs the full-precision network. A quantised one scales by the batch, so that a text's
    label could change with the rows around it.
    """

    def __init__(self, source: EncoderSource, network: str = "model.onnx") -> None:
        # Each reads its variable once, on import. Unset, it reports to its makers.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation
        except ImportError as error:
            raise InputError(
                "An encoder needs the encoder extra. In the wordsmooth folder, run: "
                "pip install '.[encoder]'"
            ) from error
        onnxruntime.disable_telemetry_events()  # in case the caller has imported it already
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches run side by side, which keeps results the same
        try:
            name, revision, find = _locate(source)
            files = _files(find, network)
            checksums = {role: file_checksum(path) for role, path in files.items()}
            for role, expected in source.checksums:
                if checksums.get(role) != expected:
                    raise ValueError(f"its {role} is not the one that the model was trained with")
            self._session = onnxruntime.InferenceSession(files["network"], options)
            tokenizer = Tokenizer.from_file(str(files["tokenizer"]))
            recipe, has_layers = (
                (source.recipe, False) if source.recipe else read_recipe(name, find)
            )
            outputs = [output.name for output in self._session.get_outputs()]
            pooled = recipe.pooled_output and _POOLED_OUTPUT in outputs
            if has_layers and not pooled:
                raise ValueError(f"it has layers after its pooling, but no {_POOLED_OUTPUT} output")
            self._output = _POOLED_OUTPUT if pooled else outputs[0]
            self._inputs = [given.name for given in self._session.get_inputs()]
            if unknown := set(self._inputs) - set(_inputs(np.zeros((1, 1), np.int64))):
                raise ValueError(f"its network needs the input {unknown.pop()}")
        except Exception as error:  # the three libraries share no narrower class
            raise InputError(
                f"Cannot load the encoder {source.name}: {error}\nAn encoder is a Hugging Face "
                f"repository or a folder, with onnx/{network} and tokenizer.json."
            ) from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=recipe.most_tokens)
        self.tokenizer = tokenizer.compile()
        self._recipe = recipe
        # All that a bare prompt gives but the closing token, as sentence-transformers counts it.
        self._prompt_tokens = (
            len(self.tokenizer.encode(recipe.prompt).ids) - 1 if recipe.prompt else 0
        )
        self.source = EncoderSource(name, revision, tuple(checksums.items()), recipe)

    def encode(self, texts: Sequence[str], jobs: int) -> np.ndarray:
        """Shape (texts, size), for one text or more."""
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
        return np.vstack(pooled)[np.argsort(np.concatenate(batches))]

    def knows(self, text: str) -> bool:
        """Whether any letter or digit of `text` is in the encoder's vocabulary."""
        ids = self.tokenizer.encode(text).ids
        return any(map(str.isalnum, self.tokenizer.decode(ids, skip_special_tokens=True)))

    def embed(self, batch: list[list[int]]) -> np.ndarray:
        """The embeddings of token sequences of one length."""
        known = _inputs(np.array(batch, np.int64))
        (states,) = self._session.run([self._output], {name: known[name] for name in self._inputs})
        pooled = self._recipe.pool(states, self._prompt_tokens) if states.ndim == 3 else states
        return unit_rows(pooled.astype(np.float32))


def _inputs(ids: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
        "position_ids": np.zeros_like(ids) + np.arange(ids.shape[1]),
    }


load_encoder = lru_cache(maxsize=2)(Encoder)


def _locate(source: EncoderSource) -> tuple[str, str | None, Find]:
    """The name and commit to record, and the way to the encoder's files."""
    folder = Path(source.name).expanduser()
    if source.revision is None and (folder.is_absolute() or folder.is_dir()):
        return (
            str(folder.resolve()),
            None,
            lambda name: folder / name if (folder / name).is_file() else None,
        )
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    tokenizer = hf_hub_download(source.name, "tokenizer.json", revision=source.revision)
    commit = Path(tokenizer).parent.name

    def download(name: str) -> Path | None:
        try:
            return Path(hf_hub_download(source.name, name, revision=commit))
        except EntryNotFoundError:
            return None

    return source.name, commit, download


def _files(find: Find, network: str) -> dict[str, Path]:
    """Every file that the encoder runs on, by its role."""

    def need(name: str) -> Path:
        if (found := find(name)) is None:
            raise FileNotFoundError(f"it has no {name}")
        return found

    within = "" if find(network) else "onnx/"
    files = {"tokenizer": need("tokenizer.json"), "network": need(within + network)}
    with (
        files["network"].open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as graph,
    ):
        spans = [(found.end(), ord(found[1])) for found in _EXTERNAL_DATA.finditer(graph)]
        names = sorted({graph[start : start + length].decode() for start, length in spans})
    return files | {f"weights file {name}": need(within + name) for name in names}
