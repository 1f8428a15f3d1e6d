"""Sort short texts into categories."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordsmooth.classifier.estimator import ShortTextClassifier
    from wordsmooth.classifier.exploring.api import discover, pick
    from wordsmooth.smoothing.smoother import WordSmoother
    from wordsmooth.vectors.weighted import WeightedWord2Vec

__all__ = ["ShortTextClassifier", "WeightedWord2Vec", "WordSmoother", "discover", "pick"]

# Imported on first use: scikit-learn alone takes a second, which most jobs need not pay.
_HOMES = {
    "ShortTextClassifier": "classifier.estimator",
    "WeightedWord2Vec": "vectors.weighted",
    "WordSmoother": "smoothing.smoother",
    "discover": "classifier.exploring.api",
    "pick": "classifier.exploring.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
