"""The commands' options, and how their errors end."""

import errno
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from wordsmooth.cli.terminal import notify
from wordsmooth.errors import InputError
from wordsmooth.sheets.options import ReadOptions

app = typer.Typer(
    help="Sort short texts into categories: train on a spreadsheet, then label the rest.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Text = Annotated[
    list[str] | None,
    Option(metavar="COL", help="The text column, by name or number. Repeat it to join columns."),
]
Label = Annotated[str | None, Option(metavar="COL", help="The label column, by name or number.")]
NoHeader = Annotated[bool, Option("--no-header", help="The first row is data, not column names.")]
SheetName = Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The file's encoding, such as cp1251.")
]
ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A model that train wrote.")]
Precision = Annotated[
    float | None,
    Option(metavar="P", help="Label only what should be right this often, such as 0.95."),
]


@app.command()
def train(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Labelled texts. A later file's labels win.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model to write.")],
    unlabelled: Annotated[
        Path | None, Option(metavar="FILE", help="More texts of the same kind, without labels.")
    ] = None,
    time: Annotated[
        str | None,
        Option(metavar="COL", help="Estimate accuracy on the latest rows by this column."),
    ] = None,
    group: Annotated[
        str | None, Option(metavar="COL", help="Estimate accuracy on new values of this column.")
    ] = None,
    encoder: Annotated[
        str | None,
        Option(
            metavar="NAME", help="Also use a sentence encoder, such as Xenova/all-MiniLM-L6-v2."
        ),
    ] = None,
    jobs: Annotated[
        int | None, Option(metavar="N", min=1, help="Threads to use; all cores by default.")
    ] = None,
    text: Text = None,
    label: Label = None,
    no_header: NoHeader = False,
    sheet: SheetName = None,
    encoding: Encoding = None,
) -> None:
    """Train a model, and say how far to trust it."""
    from wordsmooth.cli.train import TrainRequest, run

    options = ReadOptions(tuple(text or ()), label, no_header, sheet, encoding)
    run(TrainRequest(files, output, unlabelled, time, group, encoder, jobs), options)


@app.command()
def predict(
    model: ModelFile,
    file: Annotated[Path, Argument(metavar="FILE", help="The texts, or - for standard input.")],
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="OUT",
            help="A .csv, .tsv, .xlsx, .jsonl or .parquet file; CSV on standard output by default.",
        ),
    ] = None,
    top: Annotated[
        int | None, Option(metavar="K", min=1, help="Also write the K likeliest labels.")
    ] = None,
    precision: Precision = None,
    explain: Annotated[
        bool, Option("--explain", help="Also write the words behind each label.")
    ] = False,
    text: Text = None,
    label: Label = None,
    no_header: NoHeader = False,
    sheet: SheetName = None,
    encoding: Encoding = None,
) -> None:
    """Write a file's rows again, with a label for each."""
    from wordsmooth.cli.predict import PredictRequest, run

    options = ReadOptions(tuple(text or ()), label, no_header, sheet, encoding)
    run(PredictRequest(model, file, output, top, precision, explain), options)


@app.command()
def evaluate(
    model: ModelFile,
    file: Annotated[
        Path, Argument(metavar="FILE", help="Labelled texts that the model has not seen.")
    ],
    precision: Precision = None,
    report: Annotated[
        Path | None, Option(metavar="OUT.html", help="Also write a page to browse.")
    ] = None,
    text: Text = None,
    label: Label = None,
    no_header: NoHeader = False,
    sheet: SheetName = None,
    encoding: Encoding = None,
) -> None:
    """Score a model against known labels."""
    from wordsmooth.cli.evaluate import run

    run(
        model,
        file,
        precision,
        report,
        ReadOptions(tuple(text or ()), label, no_header, sheet, encoding),
    )


@app.command()
def study(
    context: typer.Context,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The study's folder.")],
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="Labelled texts; the default corpora without.")
    ] = None,
    part: Annotated[
        str | None, Option(metavar="COL", help="The column that marks the background rows.")
    ] = None,
    text: Text = None,
    label: Label = None,
    no_header: NoHeader = False,
    sheet: SheetName = None,
    encoding: Encoding = None,
) -> None:
    """Run both papers' studies. Anything after -- goes to Snakemake."""
    from wordsmooth.cli.study import run

    run(
        file,
        output,
        part,
        ReadOptions(tuple(text or ()), label, no_header, sheet, encoding),
        context.obj,
    )


def main() -> None:
    arguments, passed_on = sys.argv[1:], []
    if arguments[:1] == ["study"] and "--" in arguments:
        cut = arguments.index("--")
        arguments, passed_on = arguments[:cut], arguments[cut + 1 :]
    # Ending by an exception lets a half-written output be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(arguments, prog_name="wordsmooth", obj=passed_on)
    except (InputError, OSError) as error:
        notify(f"Error: {error}")
        if getattr(error, "errno", None) == errno.ENOSPC:
            # Or Python would fail again at exit, on what is still buffered for standard output.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(2)
