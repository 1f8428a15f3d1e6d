"""A pretrained sentence encoder, run by ONNX Runtime. It needs the `encoder` extra."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from wordsmooth.checksum import file_checksum
from wordsmooth.errors import InputError
from wordsmooth.threads import in_threads

_MOST_TOKENS = 256
_TOKENS_PER_BATCH = 512


@dataclass(frozen=True)
class EncoderSource:
    """A folder, or a Hugging Face repository and commit. A model records the checksum too."""

    name: str
    revision: str | None = None
    sha256: str | None = None


class Encoder:
    """Mean-pooled embeddings of unit length.

    It runs the full-precision network. A quantised one scales by the batch, so that a text's
    label could change with the rows around it.
    """

    def __init__(self, source: EncoderSource, network: str = "model.onnx") -> None:
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation
        except ImportError as error:
            raise InputError(
                "An encoder needs the encoder extra. In the wordsmooth folder, run: "
                "pip install '.[encoder]'"
            ) from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches run side by side, which keeps results the same
        try:
            name, revision, weights, vocabulary = _locate(source, network)
            sha256 = file_checksum(weights)
            if source.sha256 not in (None, sha256):
                raise ValueError("it is not the one that the model was trained with")
            self._session = onnxruntime.InferenceSession(weights, options)
            tokenizer = Tokenizer.from_file(str(vocabulary))
        except Exception as error:  # the three libraries share no narrower class
            raise InputError(
                f"Cannot load the encoder {source.name}: {error}\nAn encoder is a Hugging Face "
                f"repository or a folder, with onnx/{network} and tokenizer.json."
            ) from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        self.source = EncoderSource(name, revision, sha256)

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


def _locate(source: EncoderSource, network: str) -> tuple[str, str | None, Path, Path]:
    """The name and commit to record, and the paths of the network and the tokenizer."""
    folder = Path(source.name).expanduser()
    if source.revision is None and (folder.is_absolute() or folder.is_dir()):
        weights = folder / network if (folder / network).exists() else folder / "onnx" / network
        return str(folder.resolve()), None, weights, folder / "tokenizer.json"
    from huggingface_hub import hf_hub_download

    vocabulary = Path(hf_hub_download(source.name, "tokenizer.json", revision=source.revision))
    commit = vocabulary.parent.name
    weights = Path(hf_hub_download(source.name, f"onnx/{network}", revision=commit))
    return source.name, commit, weights, vocabulary
