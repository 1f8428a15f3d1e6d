"""Seeded worlds with a known truth, whose features are drawn at random so that they meet."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import pandas as pd

from made_up import TOPICS

SHEETS = ("plain", "by group", "for a precision", "two sheets", "half filled", "workbook")
FILLERS = ["the", "and", "for", "with", "that", "this", "what", "from", "have", "when"]
# Under parents, two topics share the label "other".
FAMILIES = {"food": "leisure", "sport": "leisure", "money": "worries", "weather": "worries"}
SHARED_LABEL = ("sport", "weather")
STOCK_ANSWER = "same as before and nothing more"


@dataclass(frozen=True)
class World:
    """With `rowless`, the last topic is in the codebook and the pile but has no labelled row.

    With `times` or `groups`, each period or group has words of its own, and the pile's are new.
    A `tuned` world's models tune a tiny encoder, which is too slow to draw at random.
    """

    seed: int
    several: bool = False
    parents: bool = False
    codebook: bool = False
    rowless: bool = False
    copies: bool = False
    codes: bool = False
    times: bool = False
    groups: bool = False
    weights: bool = False
    balanced: bool = False
    sheet: str = "plain"
    tuned: bool = False

    @classmethod
    def drawn(cls, seed):
        marks = np.random.default_rng([seed, 0]).random(len(FEATURES)) < 0.4
        world = cls(seed, *marks.tolist(), sheet=SHEETS[seed % len(SHEETS)])
        return replace(world, rowless=world.rowless and world.codebook)

    def __str__(self):
        marked = (name for name in (*FEATURES, "tuned") if getattr(self, name))
        return "-".join([str(self.seed), *marked, self.sheet])

    def label(self, topic):
        return "other" if self.parents and topic in SHARED_LABEL else topic

    def name(self, topic):
        """The topic's class, as `classes_` has it."""
        return f"{FAMILIES[topic]} > other" if self.label(topic) == "other" else topic

    @cached_property
    def book(self):
        book = pd.DataFrame({"label": map(self.label, TOPICS), "description": list(TOPICS)})
        return book.assign(parent=list(FAMILIES.values())) if self.parents else book

    @cached_property
    def training(self):
        rows = self._rows(500, range(20), rates=np.array([3, 3, 2, 2]), stream=1)
        if self.rowless:
            rows = rows[["weather" not in topics for topics in rows.topics]]
        return rows.reset_index(drop=True)

    @cached_property
    def pile(self):
        """Like the training rows. A small site has much of one topic, and its hardest texts."""
        rows = self._rows(2000, range(20, 40), rates=np.array([3, 3, 2, 2]), stream=2)
        rng = np.random.default_rng([self.seed, 3])
        money = np.array(["money" in topics for topics in rows.topics])
        unsaid = [not set(text.split()) & set(TOPICS["money"].split()) for text in rows.text]
        small = rng.random(len(rows)) < np.where(money, np.where(unsaid, 0.9, 0.1), 0.03)
        weights = rng.lognormal(0, 0.4, len(rows)) * (1 + 2 * money) if self.weights else 1.0
        return rows.assign(site=np.where(small, "small", "large"), weight=np.round(weights, 2))

    def _rows(self, count, sources, rates, stream):
        rng, names = np.random.default_rng([self.seed, stream]), np.array(list(TOPICS))
        clarity, rows = np.random.default_rng([self.seed, 4]).uniform(0.55, 0.75), []
        for source in np.sort(rng.choice(sources, count)).tolist():
            chance = rng.random() if self.copies else 1
            if chance < 0.15:
                text, topics = STOCK_ANSWER, ["food"]
            elif chance < 0.35 and rows and rows[-1][2] == source:
                text, topics, _ = rows[-1]
            else:
                size = rng.choice([1, 1, 2]) if self.several else 1
                topics = rng.choice(names, size, replace=False, p=rates / rates.sum()).tolist()
                spoken = np.repeat(topics, 5)
                noise = rng.choice(names, len(spoken))
                spoken = np.where(rng.random(len(spoken)) < clarity, spoken, noise).tolist()
                words = [self._word(topic, source, rng) for topic in spoken]
                text = " ".join(rng.permutation([*words, *rng.choice(FILLERS, 3)]))
            rows.append((text, topics, source))
        table = pd.DataFrame(rows, columns=["text", "topics", "source"])
        if self.codes:
            table["text"] = [f"[ORD-{rng.integers(10**5, 10**6)}] {text}" for text in table.text]
        return table

    def _word(self, topic, source, rng):
        """A real word of the topic, or jargon that only labelled rows can teach."""
        if rng.random() < 0.5:
            return rng.choice(TOPICS[topic].split())
        own = self.times or self.groups
        return _jargon(topic, source * own, int(rng.integers(3 if own else 40)))


def _jargon(topic, source, number):
    key = list(TOPICS).index(topic), source, number
    return "".join("bdgklmnprstvaeio"[hash((*key, place)) % 16] for place in range(7))


def word_vectors():
    """What an encoder may know: each word's topic, through some noise."""
    rng = np.random.default_rng(0)
    return {
        word: np.eye(16)[code] + rng.normal(0, 0.1, 16)
        for code, (topic, words) in enumerate(TOPICS.items())
        for word in words.split() + [_jargon(topic, *key) for key in np.ndindex(40, 40)]
    }


FEATURES = [field.name for field in fields(World) if field.type is bool and field.name != "tuned"]
