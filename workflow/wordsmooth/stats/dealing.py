"""Stratified folds that keep the copies of a text together."""

import numpy as np


def deal_folds(copies: np.ndarray, truth: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Deal each class's shuffled texts round the folds. All arrays have shape (texts,)."""
    class_of_copy = truth[np.unique(copies, return_index=True)[1]]
    shuffled = np.random.default_rng(seed).permutation(len(class_of_copy))
    dealt = shuffled[np.argsort(class_of_copy[shuffled], kind="stable")]
    return (np.argsort(dealt) % count)[copies]
