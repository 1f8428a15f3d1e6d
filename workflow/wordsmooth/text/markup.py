"""What a mail or web program puts around a text: HTML, and the headers of a quoted message."""

import html
import re

_TAG = r"(?:p|div|span|t[dr]|table|li|a|b|i|u|em|strong|font|h\d|body|html)\b"
# A text that only mentions a tag, as in "Why does </div> break List<String>?", has none of these.
_HTML = re.compile(rf"\A\s*<{_TAG}[^<>]*>\S|\S</{_TAG}>|<{_TAG} [\w-]+=[^<>]*>\S", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
# In any language: "On … wrote:" above a quotation, or the fields From, Sent and To.
_FIELD = r"\n[\w ]{1,15}[:：]"
_HEADER = re.compile(
    rf"\n(?=.*\d).*[:：]\s*(?=\n>)|{_FIELD}.*{_FIELD}(?=.*\d:\d\d).*{_FIELD}.*(?={_FIELD})"
)


def without_markup(text: str) -> str:
    """The text that a reader would heed.

    >>> without_markup("<p>Fish &amp; <b>chips</b></p>"), without_markup("List<T> &gt; a&b")
    ('Fish & chips', 'List<T> > a&b')
    >>> without_markup("Yes\\nAm 3. Mai schrieb Support:\\n> Geht es?")
    'Yes\\n> Geht es?'
    """
    if "&" in text and not _HTML.search(text):  # which may show HTML that was escaped
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    if "<" in text and _HTML.search(text):
        from html_text import extract_text

        text = extract_text(text)
    if "<" in text:
        text = _BREAK.sub("\n", text)
    return _HEADER.sub("", text) if "\n" in text else text
