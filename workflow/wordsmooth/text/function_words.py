"""Words such as "the" and "der", from spaCy's lists for some seventy languages."""

import pkgutil
from collections import Counter
from collections.abc import Iterable
from functools import cache

from wordsmooth.text.tokens import normalise, words

ENGLISH = "en"


@cache
def function_words(language: str) -> frozenset[str]:
    from spacy.util import get_lang_class

    return frozenset(map(normalise, get_lang_class(language).Defaults.stop_words))


def likeliest_language(texts: Iterable[str]) -> str:
    """The one whose function words they use most. Reading all the lists takes two seconds."""
    from spacy import lang

    uses = Counter(word for text in texts for word in words(text))
    languages = [module.name for module in pkgutil.iter_modules(lang.__path__) if module.ispkg]

    def used(language: str) -> int:
        return sum(uses[word] for word in function_words(language))

    return max([ENGLISH, *languages], key=used)
