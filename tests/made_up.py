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


def topical_corpus(count, seed):
    """Four classes with overlapping words, so that some texts are hard and some easy."""
    letters = np.random.default_rng(0).choice(list("t012wabcdefg"), (800, 6))
    words = np.array(["".join(word) for word in letters]).reshape(4, 200)
    rng = np.random.default_rng(seed)
    truth = rng.integers(4, size=count)
    topics = np.where(
        rng.random((count, 6)) < 0.5, truth[:, None], rng.integers(4, size=(count, 6))
    )
    texts = words[topics, rng.integers(200, size=(count, 6))]
    return [" ".join(text) for text in texts], [LABELS[code] for code in truth]


TICKETS = [
    ("the printer eats paper", "hardware"),
    ("printer shows a red light", "hardware"),
    ("my screen stays black", "hardware"),
    ("cracked screen on the laptop", "hardware"),
    ("laptop keyboard misses letters", "hardware"),
    ("coffee in the keyboard", "hardware"),
    ("forgot my password", "account"),
    ("the password link has expired", "account"),
    ("login is locked", "account"),
    ("cannot login from home", "account"),
    ("need access to the wiki", "account"),
    ("remove access for a leaver", "account"),
]
