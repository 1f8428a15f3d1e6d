"""The names and descriptions of themes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up import english_corpus
from wordsmooth import discover
from wordsmooth.classifier.exploring.naming import distinct_labels, language_of, telling_phrases
from wordsmooth.text.tokens import composed

GERMAN = [
    f"{start} {end}"
    for start in ("Ich habe das Paket", "Wir haben das Paket", "Sie hat das Paket")
    for end in ("nicht bekommen", "zu spät bekommen", "vor der Tür gefunden", "nie gesehen")
]


def labels(*themes):
    return distinct_labels(telling_phrases(themes, list(map(language_of, themes))))


def test_a_name_is_a_phrase_of_the_texts_with_no_function_word_at_either_end():
    care = ["the health care that we have", "Health care costs", "I want health care for all"]
    living = ["the cost of living is high", "Cost of living!", "what about the cost of living"]
    refunds = ["退款还没到", "我想退款了", "申请退款的问题"]
    assert labels(["we've paid", "they’ve paid twice", "I've won", "you've lost"]) == ["paid"]
    assert labels(care, living, GERMAN, refunds) == [
        "health care",
        "cost of living",
        "paket",
        "退款",
    ]


@given(
    st.lists(st.lists(st.text("ab c,;'-1中文", max_size=12), min_size=1, max_size=4), max_size=4)
)
def test_names_differ_and_hold_nothing_that_separates_labels(themes):
    phrases = telling_phrases(themes, ["en"] * len(themes))
    names = distinct_labels(phrases)
    assert len(set(names)) == len(themes) and not set("".join(names)) & set(",;")
    for texts, own in zip(themes, phrases, strict=True):
        assert all(any(phrase in composed(text) for text in texts) for phrase in own)


def test_a_part_of_the_pile_in_another_language_gets_a_notice():
    with pytest.warns(UserWarning, match="12 of the texts do not look like English"):
        discover([*english_corpus(100, seed=0)[0], *GERMAN], 5)
