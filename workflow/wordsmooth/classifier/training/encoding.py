"""Which texts an encoder reads during training: as a second opinion, or as a teacher."""

from dataclasses import dataclass

import numpy as np

from wordsmooth.classifier.model.encoder import Encoder, EncoderSource
from wordsmooth.classifier.views.spaces import EncoderSpace

_MOST_ROWS_TO_ENCODE = 30_000  # more cost minutes, and gain tenths of a point


def _sample(count: int, seed: int) -> np.ndarray:
    return np.sort(np.random.default_rng(seed).permutation(count)[:_MOST_ROWS_TO_ENCODE])


@dataclass(frozen=True)
class Encoded:
    """Some labelled `rows`, in the space of the encoder that `source` names."""

    source: EncoderSource
    rows: np.ndarray
    space: EncoderSpace


def encoded_sample(encoder: Encoder, texts: list[str], seed: int, jobs: int) -> Encoded:
    rows = _sample(len(texts), seed)
    embeddings = encoder.encode([texts[row] for row in rows.tolist()], jobs)
    return Encoded(encoder.source, rows, EncoderSpace(embeddings, len(rows), seed))


def teaching(
    encoder: Encoder, texts: list[str], unlabelled: list[str], seed: int, jobs: int
) -> tuple[list[str], EncoderSpace]:
    """The unlabelled texts to teach on, and the space of the labelled texts and those."""
    taught = [unlabelled[row] for row in _sample(len(unlabelled), seed).tolist()]
    return taught, EncoderSpace(encoder.encode(texts + taught, jobs), len(texts), seed)
