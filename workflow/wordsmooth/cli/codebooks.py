"""Read a codebook, and tell the files that have its labels from those that are only a pile."""

from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

from wordsmooth.classifier.data.codebook import Codebook
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.columns import TEXT, has_labels, is_our_output
from wordsmooth.sheets.labels.codebook import HEADINGS, LABEL_HEADINGS, column_roles, entries_of
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import as_text, name_key
from wordsmooth.text.phrases import some

_MOST_ENTRIES = 20_000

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
    book = Codebook(entries_of(rows, roles))
    taken = ", ".join(f"{role} from {some([columns[c]])}" for role, c in roles.items())
    unused = [name for column, name in enumerate(columns) if column not in roles.values()]
    said = f"{path}: {taken}." + f" Not used: {some(unused)}." * bool(unused)
    if book.has_parents and "parent" not in roles:
        headings = dict.fromkeys(e.parent for e in book.entries if e.parent is not None)
        said += f" Took the headings {some(list(headings))} for parents."
    return book, [*notices, said, *book.notices]


def _table(path: Path) -> Table:
    def read(no_header: bool) -> Table:
        with open_sheet(path, ReadOptions(no_header=no_header), HEADINGS) as sheet:
            rows = [list(map(as_text, row)) for _, row in islice(sheet.rows, _MOST_ENTRIES + 1)]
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
