"""Nouns, by spaCy's tagger."""

from collections.abc import Iterable

import spacy
from spacy.language import Language

from wordsmooth.errors import InputError

_NOT_NEEDED_FOR_POS = ["parser", "ner", "lemmatizer", "senter"]


def load_tagger(name: str) -> Language:
    """Load an installed spaCy pipeline, or one from a folder."""
    try:
        return spacy.load(name, exclude=_NOT_NEEDED_FOR_POS)
    except OSError as error:
        raise InputError(
            f"The tagger {name!r} is neither an installed spaCy pipeline nor a folder with one."
        ) from error


def nouns(texts: Iterable[str], tagger: Language) -> list[list[str]]:
    """Return each text's common and proper nouns, in lower case."""
    found = []
    # Lower case first: in Title Case the tagger takes most words for proper nouns.
    for doc in tagger.pipe((" ".join(t.lower().split()) for t in texts), batch_size=64):
        if not doc.has_annotation("POS"):
            raise InputError("The tagger assigns no parts of speech, so it cannot find nouns.")
        found.append([token.text for token in doc if token.pos_ in ("NOUN", "PROPN")])
    return found
