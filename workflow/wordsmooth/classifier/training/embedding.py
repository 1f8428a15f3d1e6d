"""The encoder's part in a training: it reads each text once, or is tuned on them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder, require_extra
from wordsmooth.classifier.training.settings import TrainingSettings
from wordsmooth.classifier.views.encoder_space import EncoderSpace
from wordsmooth.stats.splits import sample_rows

if TYPE_CHECKING:
    from wordsmooth.classifier.training.tuning import Tuner


@dataclass(frozen=True)
class Frozen:
    """Some labelled `rows`, in an encoder's space."""

    rows: np.ndarray
    space: EncoderSpace


@dataclass(frozen=True)
class Tunable:
    """Some labelled `rows`, with their `texts` to tune an encoder on."""

    rows: np.ndarray
    texts: list[str]
    tuner: "Tuner"


Encoded = Frozen | Tunable


class Embedder:
    """An encoder that reads no text twice."""

    def __init__(self, settings: TrainingSettings) -> None:
        assert settings.encoder
        self._source, self._tuner = EncoderSource(settings.encoder), None
        self._seed, self._jobs = settings.seed, settings.jobs
        if settings.tune:
            require_extra("tune", "Tuning")
            from wordsmooth.classifier.training.tuning import Tuner

            self._tuner = Tuner(settings.encoder, self._seed, self._jobs)
        else:
            load_encoder(self._source)  # to fail before any work
        self._known: dict[str, tuple[np.ndarray, ...]] = {}

    def layers(self, texts: list[str]) -> list[np.ndarray]:
        """The embeddings, and then any inner layers."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            found = zip(*load_encoder(self._source).encode_layers(new, self._jobs), strict=True)
            self._known.update(zip(new, found, strict=True))
        return list(map(np.array, zip(*map(self._known.__getitem__, texts), strict=True)))

    def space(self, texts: list[str], labelled: int) -> EncoderSpace:
        """The first texts are `labelled`."""
        source = load_encoder(self._source).source
        return EncoderSpace(source, self.layers(texts), labelled, self._seed)

    def sample(self, texts: list[str]) -> Encoded:
        if self._tuner:
            rows = self._tuner.sample(texts)
            return Tunable(rows, [texts[row] for row in rows.tolist()], self._tuner)
        rows = sample_rows(len(texts), defaults.MOST_ROWS_TO_ENCODE, self._seed)
        return Frozen(rows, self.space([texts[row] for row in rows.tolist()], len(rows)))
