"""Boilerplate, such as signatures and banners, found in any language by its repetition."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from wordsmooth.arrays.keys import KeyIndex
from wordsmooth.arrays.matrices import marked
from wordsmooth.text.codes import SHARED_BY
from wordsmooth.text.hashes import scrambled, word_hashes
from wordsmooth.text.tokens import UNSPACED

# A passage is a whole line, or so many words in a row. People's own sentences share fewer.
WORDS_IN_A_PASSAGE = 10
# A shorter one may begin or end a line, as a sentence does. This share of the texts must have it.
SHARE_WITH_A_SHORT_ONE = 0.02
# Fewer words than this are the slots of a template, and no message or sentence of their own.
WORDS_IN_A_MESSAGE = 4
# The chance that boilerplate is taken to tell something of its texts, and so stays.
_RISK = 0.01
_MARKS = r"\pP"


class Passages:
    """All the passages of some texts. Each has a key, and starts at one of the `words`."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        spaced = pc.replace_substring_regex(pa.array(texts, pa.large_string()), "[。！？]", r"\0 ")
        lines = pc.split_pattern(spaced, "\n")
        words = pc.utf8_split_whitespace(lines.flatten())
        filled = pc.not_equal(words.flatten(), "")
        self.words = words.flatten().filter(filled)
        self.lines = pc.list_parent_indices(words).filter(filled).to_numpy()
        self.owners = pc.list_parent_indices(lines).to_numpy()[self.lines]
        self.spellings = self.words.dictionary_encode()
        # In a script without spaces, a word has about two letters.
        letters = pc.count_substring_regex(self.spellings.dictionary, UNSPACED).to_numpy()
        self.worth = np.maximum(letters / 2, 1)[self.spellings.indices.to_numpy()]
        self.starts, self.lengths, self.is_short = self._bounds()
        hashes, self.keys = self.hashes(_MARKS), np.zeros(len(self.starts), np.uint64)
        for step in range(WORDS_IN_A_PASSAGE):
            longer = scrambled(self.keys ^ hashes.take(self.starts + step, mode="clip"))
            np.copyto(self.keys, longer, where=step < self.lengths)

    def _bounds(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each passage's start and length, and whether it is a short one at an end of a line."""

        def matching(pattern: str) -> np.ndarray:
            found = pc.match_substring_regex(self.spellings.dictionary, pattern)
            return found.to_numpy(zero_copy_only=False)[self.spellings.indices.to_numpy()]

        here, sizes = np.arange(len(self.words)), np.bincount(self.lines)[self.lines]
        first = self.lines.searchsorted(self.lines)
        end, run = first + sizes, np.minimum(sizes, WORDS_IN_A_PASSAGE)
        kinds = [
            (here + run <= end, here, here + run),
            (matching(r"[.!?\]。！？]$") & (here + 1 - first < run), first, here + 1),
            (matching(r"^[^\p{Ll}\pN]") & (end - here < run), here, end),
        ]
        starts, ends = (np.concatenate([kind[n][kind[0]] for kind in kinds]) for n in (1, 2))
        is_short = np.arange(len(starts)) >= kinds[0][0].sum()
        worth = np.append(0, self.worth).cumsum()
        kept = ends - starts < np.bincount(self.owners)[self.owners[starts]]
        kept &= ~is_short | (worth[ends] - worth[starts] >= WORDS_IN_A_MESSAGE)
        return starts[kept], (ends - starts)[kept], is_short[kept]

    def hashes(self, ignored: str) -> np.ndarray:
        """Of each word in lower case, without the `ignored` characters."""
        bare = pc.replace_substring_regex(pc.utf8_lower(self.spellings.dictionary), ignored, "")
        return word_hashes(pc.utf8_lpad(bare, 1))[self.spellings.indices.to_numpy()]

    @cached_property
    def _different(self) -> np.ndarray:
        """Marks one of each set of texts that differ only in their numbers."""
        sums = np.zeros(len(self.texts), np.uint64)
        np.add.at(sums, self.owners, scrambled(self.hashes(r"[\pP\pN]")))
        return np.bincount(np.unique(sums, return_index=True)[1], minlength=len(sums)) > 0

    def boilerplate(
        self, classes: scipy.sparse.csr_array | None, names: Sequence[str]
    ) -> np.ndarray:
        """The sorted keys of the passages that many texts share, and that say nothing of those.

        One says something if it is the message of most of its texts; if their other words echo it,
        as they do a subject line; if it has one of the classes' `names`; or if its texts are of
        certain `classes`, which the first texts have.
        """
        owners, (keys, ids) = self.owners[self.starts], np.unique(self.keys, return_inverse=True)
        has = marked(owners, ids, (len(self.texts), len(keys)))
        uses, is_long = self._different @ has, np.bincount(ids, ~self.is_short, len(keys)) > 0
        common = uses >= SHARE_WITH_A_SHORT_ONE * self._different.sum()
        shared = np.flatnonzero((uses >= SHARED_BY) & (is_long | common))
        if not len(shared):
            return keys[shared]
        has, keys = has[:, shared], keys[shared]
        spellings, words = np.unique(self.hashes(_MARKS), return_inverse=True)
        places, passages = self._spans(keys)
        wording = marked(passages, words[places], (len(keys), len(spellings)))
        rest = np.bincount(places, minlength=len(words)) == 0
        said = marked(self.owners[rest], words[rest], (len(self.texts), len(spellings)))
        own = np.flatnonzero(self._different)
        whole_lines = (np.bincount(self.lines, ~rest) == 0)[self.lines]
        room = rest * np.where(whole_lines, WORDS_IN_A_MESSAGE, self.worth)
        messages = np.bincount(self.owners, room, len(self.texts)) >= WORDS_IN_A_MESSAGE
        telling = 2 * (messages @ has) < has.sum(axis=0)
        # Writers differ in their little words too, so only twice the usual use is an echo.
        telling |= _commoner(has[own], said[own], wording, times=2)
        telling |= _naming(names, spellings, wording)
        if classes is not None:
            telling |= _commoner(has[: classes.shape[0]], classes, None, times=1)
        return keys[~telling]

    def _spans(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The place of each word of each passage with one of the `keys`, and that key's index."""
        found = KeyIndex(keys).find(self.keys)
        hits = np.flatnonzero(found >= 0)
        which, steps = np.nonzero(np.arange(WORDS_IN_A_PASSAGE) < self.lengths[hits, None])
        return self.starts[hits[which]] + steps, found[hits[which]]

    def without(self, keys: np.ndarray, set_aside: Counter[str] | None = None) -> list[str]:
        """The texts without these passages, but for those that have nothing else."""
        cut, texts = np.zeros(len(self.words), bool), list(self.texts)
        cut[self._spans(keys)[0]] = True
        cut &= (np.bincount(self.owners, ~cut) > 0)[self.owners]
        changed = np.unique(self.owners[cut])
        starts, ends = (self.owners.searchsorted(changed, side) for side in ("left", "right"))
        words, marks = self.words.to_pylist() if len(changed) else [], cut.tolist()
        for row, start, end in zip(changed.tolist(), starts.tolist(), ends.tolist(), strict=True):
            stretches: dict[bool, list[str]] = {False: [], True: []}
            for is_cut, places in groupby(range(start, end), marks.__getitem__):
                stretches[is_cut].append(" ".join(map(words.__getitem__, places)))
            texts[row] = " ".join(stretches[False])
            if set_aside is not None:
                set_aside.update(stretches[True])
        return texts


def _naming(
    names: Sequence[str], spellings: np.ndarray, wording: scipy.sparse.csr_array
) -> np.ndarray:
    """Which passages, by their `wording`, have all the words of one of the names."""
    own = Passages([name.replace("_", " ") for name in names])
    places = KeyIndex(spellings).find(own.hashes(_MARKS))
    known = marked(own.owners[places >= 0], places[places >= 0], (len(names), len(spellings)))
    shared = (wording @ known.T).tocoo()
    whole = shared.data == np.bincount(own.owners, minlength=len(names))[shared.col]
    return np.bincount(shared.row[whole], minlength=wording.shape[0]) > 0


def _commoner(
    has: scipy.sparse.csr_array,
    traits: scipy.sparse.csr_array,
    asked: scipy.sparse.csr_array | None,
    times: float,
) -> np.ndarray:
    """Which passages' texts clearly have a trait over so many `times` as often as the others.

    `has` is (texts, passages) and `traits` (texts, traits). Any `asked` is (passages, traits).
    """
    both = has.T @ traits
    both, sizes = (both if asked is None else both * asked).tocoo(), has.sum(axis=0).astype(int)
    own, elsewhere = sizes[both.row], traits.sum(axis=0)[both.col] - both.data
    usual = times * (elsewhere + 1) / (has.shape[0] - own + 1)
    chance = scipy.special.bdtrc(both.data - 1, own, np.minimum(usual, 1))
    clear = chance * np.bincount(both.row)[both.row] < _RISK
    return np.bincount(both.row[clear], minlength=len(sizes)) > 0
