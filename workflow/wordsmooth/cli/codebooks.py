"""Read a codebook, and tell the files that have its labels from those that are only a pile."""

import re
from itertools import islice, pairwise
from pathlib import Path
from xml.etree import ElementTree

from wordsmooth.classifier.data.codebook import Codebook
from wordsmooth.cli.piles import without_totals
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.columns import TEXT, has_labels, is_our_output
from wordsmooth.sheets.labels.codebook import (
    HEADINGS,
    LABEL_HEADINGS,
    column_roles,
    entries_of,
    parents_run_down,
)
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import Row, as_text, name_key
from wordsmooth.text.phrases import some

_MOST_ENTRIES = 20_000
_TITLE = re.compile(r"\bcod(e|ing) ?(book|frame|scheme)\b|^Q\d+[.:] ", re.IGNORECASE)

# Its columns, its rows and any notices.
Table = tuple[list[str], list[list[str]], list[str]]


def read_codebook(path: Path) -> tuple[Codebook, list[str]]:
    """And any notices. The flags describe the other files, and a plain list needs no header."""
    columns, rows, notices = _exchange_file(path) if path.suffix.lower() == ".qdc" else _table(path)
    if len(rows) > _MOST_ENTRIES:
        raise InputError(
            f"The codebook {path} has over {_MOST_ENTRIES:,} rows, which is the limit."
        )
    roles = column_roles(columns, rows)
    book = Codebook(entries_of(columns, rows, roles))
    taken = ", ".join(f"{r} from {some([columns[c]])}" for r, c in roles.items() if r != "size")
    unused = [name for column, name in enumerate(columns) if column not in roles.values()]
    said = f"{path}: {taken}." + f" Not used: {some(unused)}." * bool(unused)
    if book.has_parents and "parent" not in roles:
        headings = dict.fromkeys(e.parent for e in book.entries if e.parent is not None)
        said += f" Took the headings {some(list(headings))} for parents."
    elif parents_run_down(columns, rows, roles):
        said += " A blank parent is taken for the one above it."
    elif book.has_parents and (alone := [e.label for e in book.entries if e.parent is None]):
        said += f" No parent for {some(alone)}. To put a label in a group, write that on its row."
    return book, [*notices, said, *book.notices]


def _table(path: Path) -> Table:
    def read(no_header: bool) -> Table:
        with open_sheet(path, ReadOptions(no_header=no_header), HEADINGS) as sheet:
            # With no count beside it, "total" is a label like any other.
            counts = any(as_text(c)[:1].isdigit() for row in sheet.sample[-1:] for c in row[1:])
            lines = list(islice(without_totals(sheet) if counts else sheet.rows, _MOST_ENTRIES + 1))
            rows = [list(map(as_text, row)) for _, row in lines]
            plain = len(sheet.columns) == 1 and name_key(sheet.columns[0]) not in HEADINGS
            if plain and _has_title(lines):
                sheet.notices.append(f"{path}: took {some(rows.pop(0))} for a title, and no label.")
                rows = rows[name_key(rows[0][0]) in LABEL_HEADINGS :]
            return sheet.columns, rows, sheet.take_notices()

    try:
        columns, rows, notices = read(no_header=False)
    except InputError:
        if not path.is_file():
            raise
        columns, rows, notices = read(no_header=True)
    else:
        if len(columns) == 1 and name_key(columns[0]) not in {*HEADINGS, TEXT}:
            rows.insert(0, columns)  # a list that starts with a word such as "question"
    if rows and rows[0][0].lstrip().startswith(("<?xml", "<CodeBook")):
        raise InputError(f"The codebook {path} is XML. If it is REFI-QDA's, end its name in .qdc.")
    is_list = len(columns) == 1 and name_key(columns[0]) not in LABEL_HEADINGS
    return ["label"] if is_list else columns, rows, notices


def _has_title(lines: list[Row]) -> bool:
    """Whether a list's first line, and no other, names a codebook, leads in or stands apart."""
    texts = [as_text(cells[0]).strip() for _, cells in lines]
    if len(texts) < 3:
        return False
    gaps = [True, *(below - above > 1 for (above, _), (below, _) in pairwise(lines))]
    signs = (
        [bool(_TITLE.search(text)) for text in texts],
        [text.endswith(":") for text in texts],
        [before and after and " " in texts[0] for before, after in pairwise(gaps)],
    )
    return any(first and not any(others) for first, *others in signs)


def _exchange_file(path: Path) -> Table:
    """REFI-QDA's format, in which NVivo, ATLAS.ti and MAXQDA export. Outer codes are parents."""
    try:
        root = ElementTree.parse(path).getroot()
    except (OSError, ElementTree.ParseError) as error:
        raise InputError(f"Cannot read {path} as XML: {error}.") from error
    rows = [
        [code.get("name", ""), code.findtext("{*}Description", ""), outer.get("name", "")]
        for outer in root.iter()
        for code in outer.findall("{*}Code")
        if code.find("{*}Code") is None
    ]
    return ["name", "description", "parent"], rows, []


def columns_with_its_labels(
    path: Path, options: ReadOptions, codebook: Codebook
) -> list[str] | None:
    """None if the file is only a pile. It is empty if the flags or the usual names will tell.

    A rating or a wave is a small number too, so only a column named for labels can hold codes.
    """
    if options.label or options.label_range or not path.is_file():
        return []
    known = set(map(label_key, codebook.known_labels))
    worded = {label for label in known if not (label.isdigit() and label in codebook.aliases)}
    with open_sheet(path, options) as sheet:
        found = [
            name or str(column + 1)
            for column, name in enumerate(sheet.columns)
            for values in [list(map(label_key, sheet.values(column)))]
            for labels in [known if name_key(name) in LABEL_HEADINGS else worded]
            if 2 * sum(map(labels.__contains__, values)) > len(values) and not is_our_output(name)
        ]
        if has_labels(sheet, ()) or len(found) > 1:
            return []
    return found or None
