"""A made-up corpus with planted synonyms, and labels that are unfit for paths and markup."""

import numpy as np

LABELS = ["TCP/IP & C++", "=1+1", "NA", "<b>$x_1$ | {y}</b>"]


def synonyms(category, concept):
    return [f"c{category}{'abcdef'[concept]}{form}" for form in range(2)]


def planted_corpus(per_category=120, seed=0, labels=LABELS):
    """Texts of six concepts per category; a concept has two synonyms that share their contexts."""
    rng = np.random.default_rng(seed)
    rows = []
    for category, label in enumerate(labels):
        for _ in range(per_category):
            # One text in five speaks of another category, so that no classifier is perfect.
            topic = category if rng.random() < 0.8 else rng.integers(len(labels))
            concept = rng.integers(6)
            context = [f"x{topic}y{concept}z{n}" for n in rng.choice(4, 2, replace=False)]
            words = [rng.choice(synonyms(topic, concept)), *context, f"n{rng.integers(10_000)}"]
            rows.append((" ".join(words), label))
    return [text for text, _ in rows], [label for _, label in rows]
