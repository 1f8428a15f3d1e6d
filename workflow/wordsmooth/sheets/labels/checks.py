"""Refuse labels that would train a wrong model, and name the flag that reads them rightly."""

from collections import defaultdict
from collections.abc import Sequence

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.rows import Labelled
from wordsmooth.sheets.labels.separators import joined_labels, list_advice
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.text.phrases import counted, some

# From this many rows, a column with this share of distinct values is taken for ids or texts.
_FEWEST_ROWS_TO_DOUBT, _MOST_DISTINCT_SHARE = 10, 0.9


def check_classes(data: Labelled, most: int) -> str:
    """Refuse labels that cannot be, or likely are not, the classes. Returns any lesser doubt."""
    sizes, rows, advice = data.sizes, len(data.rows), ""
    if not data.multilabel and data.layout.label_separator is None:
        advice = list_advice(sizes, joined := joined_labels(sizes))
        if joined.many:
            raise InputError(advice)
    if data.known:  # a codebook has the classes, and its rows are checked against it
        return advice
    found = f"The label column {data.label_names} has {counted(len(sizes), 'distinct value')}"
    shown = some(list(sizes), 3)
    if (
        not data.from_our_sheets
        and rows >= _FEWEST_ROWS_TO_DOUBT
        and len(sizes) >= _MOST_DISTINCT_SHARE * max(sizes.total(), rows)
    ):
        problem = (
            f"{found} in {rows:,} rows, so it is likely the wrong column: {shown}. "
            "Name another with --label."
        )
    elif not 2 <= len(sizes) <= most:
        problem = f"{found}: {shown}. It needs 2 to {most:,} classes."
    else:
        return advice
    raise InputError(f"{problem} {advice}".strip())


# Fewer texts than this number, or this share, may differ in their labels by plain mistakes.
_FEWEST_RECURRING, _RECURRING_SHARE = 5, 0.1
# Where several people labelled each text, they mostly agree. A row for each label never does.
_MOST_AGREEING_SHARE = 0.1


def _disagreements(rows: Sequence[tuple[str, object]]) -> tuple[list[str], bool]:
    """The texts that recur with different answers, if many do; and whether that is the rule."""
    answers = defaultdict(list)
    for text, answer in rows:
        answers[text].append(answer)
    recurring = {text: found for text, found in answers.items() if len(found) > 1}
    differing = [text for text, found in recurring.items() if len(set(found)) > 1]
    if len(differing) < max(_FEWEST_RECURRING, _RECURRING_SHARE * len(answers)):
        return [], False
    agreeing = sum(len(set(found)) < len(found) for found in recurring.values())
    return differing, agreeing <= _MOST_AGREEING_SHARE * len(recurring)


def _answers(data: Labelled, guessed: bool) -> list[tuple[str, object]]:
    rows = (row for row in data.rows if row.origin.guessed == guessed)
    return [(row.text, frozenset(map(label_key, row.labels))) for row in rows]


def check_recurring(data: Labelled) -> None:
    """Refuse a person's rows, or a machine's, whose texts recur with different labels as a rule."""
    for rows in () if data.multilabel else (_answers(data, False), _answers(data, True)):
        differing, as_a_rule = _disagreements(rows)
        said = (
            f"{counted(len(differing), 'text')} recur with different labels, such as "
            f"{some(differing[:1])}. If a text with several labels has "
            "a row for each, pass --row-per-label."
        )
        if as_a_rule:
            raise InputError(f"{said} To give each text one label all the same, pass --append.")
        data.notices += [said] * bool(differing)


def check_corrections(data: Labelled) -> None:
    """Refuse a person's rows that are only those which a machine got wrong."""
    if guesses := dict(_answers(data, True)):
        both = [*dict(_answers(data, False)).items(), *guesses.items()]
        if _disagreements(both)[1]:
            raise InputError(
                "The person's labels nearly all differ from the machine's, so they seem to be only "
                "the corrections, and would make the guesses look worthless. Give all the rows "
                "that were checked, or make the corrections in the --guessed file."
            )
