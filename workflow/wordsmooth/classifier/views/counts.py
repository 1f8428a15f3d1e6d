"""How features fall among the classes."""

import numpy as np
from scipy import sparse

from wordsmooth.classifier.views.view import Lesson, Material
from wordsmooth.matrices import presence, scale_columns


def per_class(matrix: sparse.csr_array, lesson: Lesson) -> sparse.csr_array:
    """Each column's sum over each class's rows. Shape (columns, classes)."""
    return sparse.csr_array((lesson.weighed.T.tocsr() @ matrix[lesson.rows]).T)


def ngram_counts(material: Material, lesson: Lesson) -> sparse.csr_array:
    """How many words of each class's texts hold each n-gram. Shape (n-grams, classes)."""
    design = material.words.design
    by_word = per_class(presence(design.words), lesson)
    return presence(design.parts).T.tocsr() @ by_word


def log_lift(counts: sparse.csr_array, prior: float) -> sparse.csr_array:
    """log P(class | feature) / P(class), plus a constant per feature. `prior` is a count."""
    mass = counts.sum(axis=0) + 1
    lift = scale_columns(counts, mass.mean() / (prior * mass))
    lift.data = np.log1p(lift.data)
    return lift
