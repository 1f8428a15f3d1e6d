"""A made-up corpus with planted synonyms, and labels that are unfit for paths and markup."""

import numpy as np
import pandas as pd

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
    letters = np.random.default_rng(0).choice(list("txyzwabcdefg"), (800, 6))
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


THEMES = {"price": "cost", "fees": "cost", "staff": "service", "wait": "service", "app": "product"}


def survey(count, seed, rates=(0.35, 0.15, 0.3, 0.2, 0.06)):
    """Texts with any number of `THEMES`. One mention in ten is of another theme's word."""
    rng, names = np.random.default_rng(seed), list(THEMES)
    texts, labels = [], []
    for marks in rng.random((count, len(names))) < rates:
        own = [name for name, marked in zip(names, marks, strict=True) if marked]
        spoken = [name if rng.random() < 0.9 else rng.choice(names) for name in own for _ in "ab"]
        words = [f"{name}{'abcdefghijkl'[rng.integers(12)]}" for name in spoken]
        words += ["".join(word) for word in rng.choice(list("mnoquvxyz"), (3, 3))]
        texts.append(" ".join(rng.permutation(words)))
        labels.append(own)
    return texts, labels


def two_level_corpus(count, seed):
    """Texts, labels and parents. Words tell the parent well and the label only at times."""
    rng = np.random.default_rng(seed)
    classes = [("lost", "card"), ("other", "card"), ("rate", "loan"), ("other", "loan")]
    rows = []
    for code in rng.integers(4, size=count):
        above = np.where(rng.random(4) < 0.85, code // 2, 1 - code // 2)
        below = code if rng.random() < 0.7 else code ^ 1
        words = [f"{'pq'[p] * 3}{rng.integers(30)}z" for p in above]
        words += [f"{'abcd'[code] * 4}{rng.integers(9)}y"] * (rng.random() < 0.4)
        words += [f"{'efgh'[below] * 4}{rng.integers(9)}w"]
        rows.append((" ".join(words), *classes[code]))
    return tuple(map(list, zip(*rows, strict=True)))


def write(name, **columns):
    pd.DataFrame(columns).to_csv(name, index=False)
    return name


TOPICS = {
    "food": "pizza pasta soup salad bread cheese dinner lunch recipe meal tasty kitchen",
    "sport": "football tennis goal match league coach player stadium soccer referee team score",
    "money": "bank loan salary tax invoice budget cash price debt payment dollars credit",
    "weather": "rain snow storm sunny wind cloudy forecast fog thunder frost humid drizzle",
}


def english_corpus(count, seed):
    """Texts in real words, none of which is the name of its topic."""
    rng, words = np.random.default_rng(seed), {n: some.split() for n, some in TOPICS.items()}
    labels = rng.choice(list(TOPICS), count).tolist()
    fillers = ["the", "and", "for", "with", "that", "today", "again", "really"]
    texts = [
        " ".join(rng.permutation([*rng.choice(words[label], 3), *rng.choice(fillers, 3)]))
        for label in labels
    ]
    return texts, labels
