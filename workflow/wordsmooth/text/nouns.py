"""Nouns, by spaCy's tagger."""

from collections.abc import Iterable
from typing import Any

import regex
import spacy
from spacy.language import Language
from thinc.api import NumpyOps, set_current_ops

from wordsmooth.runtime.errors import InputError

_NOT_NEEDED_FOR_POS = ["parser", "ner", "lemmatizer", "senter"]
_NOUNS = ("NOUN", "PROPN")
# A formula between dollar signs, by Pandoc's rule, which spares prices; or a LaTeX command.
_LATEX = regex.compile(r"\$(?! )[^$]{1,200}(?<! )\$(?!\d)|\\[a-z]+")
# The tagger takes hyphens and scraps of markup for nouns too.
_WORD = regex.compile(r"(?=.*\p{L})[\p{L}\p{N}][\p{L}\p{M}\p{N}.'’&]*")


def load_tagger(name: str) -> Language:
    """Load an installed spaCy pipeline, or one from a folder."""
    set_current_ops(NumpyOps(use_blis=False))  # NumPy's own matrix product is twice as fast
    try:
        tagger = spacy.load(name, exclude=_NOT_NEEDED_FOR_POS)
    except OSError as error:
        raise InputError(
            f"The tagger {name!r} is neither an installed spaCy pipeline nor a folder with one."
        ) from error
    if not tagger("word").has_annotation("POS"):
        raise InputError("The tagger assigns no parts of speech, so it cannot find nouns.")
    if tagger.pipe_names == ["tok2vec", "tagger", "attribute_ruler"]:
        _keep_rules_about_nouns(tagger.get_pipe("attribute_ruler"))
    return tagger


def _keep_rules_about_nouns(ruler: Any) -> None:
    """The rules from tags to parts of speech take half the time, and few of them concern nouns."""

    def tags(rule: dict[str, Any]) -> list[Any]:
        return [pattern[rule["index"]].get("TAG") for pattern in rule["patterns"]]

    rules = [rule for rule in ruler.patterns if "POS" in rule["attrs"]]
    of_nouns = [tag for rule in rules if rule["attrs"]["POS"] in _NOUNS for tag in tags(rule)]
    if all(isinstance(tag, str) for tag in of_nouns):
        ruler.clear()
        ruler.add_patterns(
            [r for r in rules if any(not isinstance(t, str) or t in of_nouns for t in tags(r))]
        )


def nouns(texts: Iterable[str], tagger: Language) -> list[list[str]]:
    """Return each text's common and proper nouns, in lower case."""
    # Lower case first: in Title Case the tagger takes most words for proper nouns.
    plain = (" ".join(_LATEX.sub(" ", text.lower()).split()) for text in texts)
    return [
        [token.text for token in doc if token.pos_ in _NOUNS and _WORD.fullmatch(token.text)]
        for doc in tagger.pipe(plain, batch_size=64)
    ]
