"""A pretrained sentence encoder, run by ONNX Runtime. It needs the `encoder` extra."""

import mmap
import os
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from wordsmooth.checksum import file_checksum
from wordsmooth.errors import InputError
from wordsmooth.threads import in_threads

_MOST_TOKENS = 256
_TOKENS_PER_BATCH = 512
# How ONNX encodes the key "location" of a tensor's external data, and its value's length.
_EXTERNAL_DATA = re.compile(rb"\x0a\x08location\x12([\x01-\x7f])")


@dataclass(frozen=True)
class EncoderSource:
    """A folder, or a Hugging Face repository and commit. A model records checksums too.

    `checksums` pairs each file's role with its SHA-256.
    """

    name: str
    revision: str | None = None
    checksums: tuple[tuple[str, str], ...] = ()


class Encoder:
    """Mean-pooled embeddings of unit length.

    It runs the full-precision network. A quantised one scales by the batch, so that a text's
    label could change with the rows around it.
    """

    def __init__(self, source: EncoderSource, network: str = "model.onnx") -> None:
        # It reads this once, on import. Unset, it reports to its makers.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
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
            name, revision, files = _locate(source, network)
            checksums = {role: file_checksum(path) for role, path in files.items()}
            for role, expected in source.checksums:
                if checksums.get(role) != expected:
                    raise ValueError(f"its {role} is not the one that the model was trained with")
            self._session = onnxruntime.InferenceSession(files["network"], options)
            tokenizer = Tokenizer.from_file(str(files["tokenizer"]))
        except Exception as error:  # the three libraries share no narrower class
            raise InputError(
                f"Cannot load the encoder {source.name}: {error}\nAn encoder is a Hugging Face "
                f"repository or a folder, with onnx/{network} and tokenizer.json."
            ) from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        self.source = EncoderSource(name, revision, tuple(checksums.items()))

    def encode(self, texts: Sequence[str], jobs: int) -> np.ndarray:
        """Shape (texts, size), for one text or more."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        by_length = defaultdict(list)  # texts of one length need no padding
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        batches = [
            rows[start : start + _TOKENS_PER_BATCH // length]
            for length, rows in by_length.items()
            for start in range(0, len(rows), _TOKENS_PER_BATCH // length)
        ]
        pooled = in_threads(lambda rows: self._run([tokens[r] for r in rows]), batches, jobs)
        return np.vstack(pooled)[np.argsort(np.concatenate(batches))]

    def knows(self, text: str) -> bool:
        """Whether any letter or digit of `text` is in the encoder's vocabulary."""
        ids = self._tokenizer.encode(text).ids
        return any(map(str.isalnum, self._tokenizer.decode(ids, skip_special_tokens=True)))

    def _run(self, batch: list[list[int]]) -> np.ndarray:
        ids = np.array(batch, np.int64)
        known = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
        states = self._session.run(
            None, {i.name: known[i.name] for i in self._session.get_inputs()}
        )
        pooled = states[0].mean(axis=1) if states[0].ndim == 3 else states[0]
        return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)


load_encoder = lru_cache(maxsize=2)(Encoder)


def _locate(source: EncoderSource, network: str) -> tuple[str, str | None, dict[str, Path]]:
    """The name and commit to record, and every file that the encoder reads, by its role."""
    folder = Path(source.name).expanduser()
    if source.revision is None and (folder.is_absolute() or folder.is_dir()):
        within = "" if (folder / network).exists() else "onnx/"
        return str(folder.resolve()), None, _files(folder.joinpath, within, network)
    from huggingface_hub import hf_hub_download

    def download(name: str, revision: str | None) -> Path:
        return Path(hf_hub_download(source.name, name, revision=revision))

    commit = download("tokenizer.json", source.revision).parent.name
    return source.name, commit, _files(lambda name: download(name, commit), "onnx/", network)


def _files(get: Callable[[str], Path], within: str, network: str) -> dict[str, Path]:
    files = {"tokenizer": get("tokenizer.json"), "network": get(within + network)}
    with (
        files["network"].open("rb") as file,
        mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as graph,
    ):
        spans = [(found.end(), ord(found[1])) for found in _EXTERNAL_DATA.finditer(graph)]
        names = sorted({graph[start : start + length].decode() for start, length in spans})
    return files | {f"weights file {name}": get(within + name) for name in names}
