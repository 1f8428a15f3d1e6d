"""The encoder's part in a training: it reads each text once."""

from dataclasses import dataclass

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.training.settings import TrainingSettings
from wordsmooth.classifier.views.encoder_space import EncoderSpace
from wordsmooth.stats.splits import sample_rows


@dataclass(frozen=True)
class Encoded:
    """Some labelled `rows`, in an encoder's space."""

    rows: np.ndarray
    space: EncoderSpace


class Embedder:
    """An encoder that reads no text twice."""

    def __init__(self, settings: TrainingSettings) -> None:
        assert settings.encoder
        self._encoder = load_encoder(EncoderSource(settings.encoder))
        self._seed, self._jobs = settings.seed, settings.jobs
        self._known: dict[str, tuple[np.ndarray, ...]] = {}

    def layers(self, texts: list[str]) -> list[np.ndarray]:
        """The embeddings, and then any inner layers."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            found = zip(*self._encoder.encode_layers(new, self._jobs), strict=True)
            self._known.update(zip(new, found, strict=True))
        return list(map(np.array, zip(*map(self._known.__getitem__, texts), strict=True)))

    def space(self, texts: list[str], labelled: int) -> EncoderSpace:
        """The first texts are `labelled`."""
        return EncoderSpace(self._encoder.source, self.layers(texts), labelled, self._seed)

    def sample(self, texts: list[str]) -> Encoded:
        rows = sample_rows(len(texts), defaults.MOST_ROWS_TO_ENCODE, self._seed)
        return Encoded(rows, self.space([texts[row] for row in rows.tolist()], len(rows)))
