"""The words of a post."""

import re

_SCIKIT_LEARN_WORD = re.compile(r"\b\w\w+\b")


def papers_words(text: str) -> list[str]:
    """Split by `TfidfVectorizer`'s rule, as the paper did. It suits English alone."""
    return _SCIKIT_LEARN_WORD.findall(text.lower())
