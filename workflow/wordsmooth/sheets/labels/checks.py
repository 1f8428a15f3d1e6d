"""Refuse labels that would train a wrong model, and name the flag that reads them rightly."""

from collections import Counter, defaultdict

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


def check_recurring(data: Labelled) -> None:
    """Refuse a file whose texts recur with different labels as a rule."""
    rows = Counter(data.texts)
    recurring = defaultdict(set)
    for row in data.rows if not data.multilabel else ():
        if rows[row.text] > 1:
            recurring[row.text].add(label_key(row.labels[0]))
    differing = [text for text, labels in recurring.items() if len(labels) > 1]
    if len(differing) < max(_FEWEST_RECURRING, _RECURRING_SHARE * len(rows)):
        return
    said = (
        f"{counted(len(differing), 'text')} recur with different labels, such as "
        f"{some(differing[:1])}. If a text with several labels has "
        "a row for each, pass --row-per-label."
    )
    agreeing = sum(len(labels) < rows[text] for text, labels in recurring.items())
    as_a_rule = agreeing <= _MOST_AGREEING_SHARE * len(recurring)
    if len({row.origin.guessed for row in data.rows}) > 1:
        if as_a_rule:
            raise InputError(
                "The person's labels nearly all differ from the machine's, so they seem to be only "
                "the corrections, and would make the guesses look worthless. Give all the rows "
                "that were checked, or make the corrections in the --guessed file."
            )
    elif as_a_rule:
        raise InputError(f"{said} To give each text one label all the same, pass --append.")
    else:
        data.notices.append(said)
