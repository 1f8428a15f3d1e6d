"""What people and survey tools put where there is no answer."""

import re

from wordsmooth.text.tokens import words

_FILLER = re.compile(r"[-–—_.…?!,*/ ]*|-(?:\d|(\d)\1+|9+\d)|#?n/?a|n\.a\.|nan|null", re.IGNORECASE)
# A space stands for any spaces and marks, or none, so that every way of typing one counts.
_STOCK = (
    r" (?:no |nope )?(?:"
    r"n a|no|nope|nil|none|nothing|idk|dk|dunno|unsure|refused|skip|skipped"
    r"|(?:none|nothing) (?:else|more|really|at all|in particular|(?:else |more )?to (?:add|say))"
    r"|no (?:further |other |more )?(?:comments?|answer|response|opinion|idea|thanks|thank you)"
    r"|not (?:really|sure|applicable|answered)|i a?m not sure|(?:i )?do no? t know"
    r"|did no? t answer|prefer not to (?:say|answer)"
    r"|keine (?:angabe|ahnung)|kein kommentar|weiß nicht|nichts"
    r"|je ne sais pas|ne sais pas|pas de commentaires?|rien"
    r"|nada|no sé|sin comentarios?|ningun[ao]|无|没有|不知道|特になし) "
)
NON_ANSWER = re.compile(rf"\s*(?:{_FILLER.pattern})\s*|" + _STOCK.replace(" ", r"\W*+"), re.I)
LONGEST_NON_ANSWER = 30


def is_filler(text: str) -> bool:
    """Whether a cell is empty, or holds a mark or a code for that.

    >>> [is_filler(text) for text in ("-", " ?? ", "-99", "N/A", "no", "5", "👍", ":(")]
    [True, True, True, True, False, False, False, False]
    """
    return _FILLER.fullmatch(text.strip()) is not None


def non_answer(text: str) -> str | None:
    """The one spelling of a filler or a stock non-answer. Any other text gets None.

    >>> [non_answer(text) for text in ("Don't know.", "no, nothing", "--", "no wifi")]
    ['dontknow', 'nonothing', '', None]
    """
    found = len(text) <= LONGEST_NON_ANSWER and NON_ANSWER.fullmatch(text)
    return "".join(words(text)) if found or not text.strip() else None
