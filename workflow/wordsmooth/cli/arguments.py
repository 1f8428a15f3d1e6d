"""The commands' options. This is argparse because Typer's imports add a fifth to a short run."""

from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from wordsmooth.runtime.errors import InputError


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any) -> NoReturn:
        from importlib.metadata import version  # only now, since it is slow

        print("wordsmooth", version("wordsmooth"))
        parser.exit()


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"must be a whole number from 1, not {text}")
    return int(text)


def _reading_options(command: ArgumentParser) -> None:
    add = command.add_argument_group(
        "reading files (a column is a name, or a number from 1)"
    ).add_argument
    add(
        "--text",
        metavar="COL",
        action="append",
        default=[],
        help="the text; repeat to join columns",
    )
    add(
        "--label",
        metavar="COL",
        action="append",
        default=[],
        help="the labels; repeat for a column per label",
    )
    add("--no-header", action="store_true", help="the first row is data, not column names")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--separator", metavar="CHAR", help="what separates the columns: a character, tab or none")
    add("--encoding", metavar="NAME", help="the file's encoding, such as cp1251")


def _label_options(command: ArgumentParser) -> None:
    add = command.add_argument_group("several labels to a text, and parents").add_argument
    add(
        "--label-range",
        metavar=("FIRST", "LAST"),
        nargs=2,
        default=[],
        help="a run of label columns",
    )
    add(
        "--label-separator",
        metavar="SEP",
        help="what separates the labels in a cell, such as ';', or none",
    )
    add(
        "--row-per-label", action="store_true", help="a text with several labels has a row for each"
    )
    add("--blank-means-none", action="store_true", help="no label applies to a row that has none")
    add("--parent", metavar="COL", action="append", default=[], help="the parent of each label")


def _model_options(command: ArgumentParser, file_help: str, nargs: str | None = None) -> None:
    command.add_argument("model", metavar="MODEL", type=Path, help="a model that train wrote")
    command.add_argument("file", metavar="FILE", type=Path, nargs=nargs, help=file_help)
    command.add_argument("--encoder", metavar="NAME", help="where the model's encoder is now")


def _precision_option(add: Callable[..., object]) -> None:
    does = "label only what should be right this often, such as 0.95"
    add("--precision", metavar="P", type=float, help=does)


def _by_option(add: Callable[..., object], does: str) -> None:
    add("--by", metavar="COL", action="append", default=[], help=f"{does}; repeat to cross them")


def _coded_option(add: Callable[..., object], does: str) -> None:
    add("--coded", metavar="COL", help=f"a column in which a person labelled some rows; {does}")


def _encoder_option(add: Callable[..., object]) -> None:
    does = "also use a sentence encoder, such as Xenova/all-MiniLM-L6-v2"
    add("--encoder", metavar="NAME", help=does)


def _after_option(add: Callable[..., object]) -> None:
    does = "an earlier sheet, whose rows are not asked again"
    add("--after", metavar="SHEET", type=Path, action="append", default=[], help=does)


def _jobs_option(add: Callable[..., object]) -> None:
    add("--jobs", metavar="N", type=_count, help="cores to use; all by default")


def parser() -> ArgumentParser:
    top = _Parser(
        prog="wordsmooth",
        description="Sort short texts into categories: train on a spreadsheet, and label the rest.",
    )
    top.add_argument(
        "--version", action=_Version, nargs=0, default=SUPPRESS, help="show the version"
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, does: str, reads_labels: bool = False) -> ArgumentParser:
        made = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        _reading_options(made)
        if reads_labels:
            _label_options(made)
        return made

    add = command("discover", "Group a pile of texts into themes.").add_argument
    add("file", metavar="FILE", type=Path, help="the texts")
    add(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        required=True,
        help="a codebook, or an .html page",
    )
    add("--themes", metavar="N", type=_count, help="how many; by default, the best-fitting number")
    add("--assign", metavar="OUT2", type=Path, help="also write the rows, each with its theme")
    add("--model", metavar="MODEL", type=Path, help="group only what this model finds unfamiliar")
    _encoder_option(add)
    _jobs_option(add)

    add = command("pick", "Choose the rows that are most worth labelling.").add_argument
    add("file", metavar="FILE", type=Path, help="the texts")
    add("-o", "--output", metavar="OUT", type=Path, required=True, help="the sheet, best as .xlsx")
    add("--rows", metavar="N", type=_count, help="how many; 100 by default")
    add("--model", metavar="MODEL", type=Path, help="favour what this model is unsure of")
    add("--for", dest="theme", metavar="LABEL", help="the rows likeliest to have this label")
    add("--codebook", metavar="FILE", type=Path, help="the labels' descriptions and earlier names")
    _after_option(add)
    _encoder_option(add)
    _jobs_option(add)

    add = command(
        "train", "Train a model, and say how far to trust it.", reads_labels=True
    ).add_argument
    add(
        "files",
        metavar="FILE",
        type=Path,
        nargs="*",
        help="labelled texts; a later file corrects the labels of the texts that it copies",
    )
    add("-o", "--output", metavar="MODEL", type=Path, required=True, help="the model to write")
    add("--codebook", metavar="FILE", type=Path, help="the classes, as a list or a table")
    add("--guessed", metavar="FILE", type=Path, help="texts with a machine's labels, to learn from")
    add(
        "--unlabelled",
        metavar="FILE",
        type=Path,
        help="more texts of the same kind, without labels",
    )
    add("--time", metavar="COL", help="estimate accuracy on the latest rows by this column")
    add("--group", metavar="COL", help="estimate accuracy on new values of this column")
    _encoder_option(add)
    add("--distil", action="store_true", help="let the encoder teach, and predict without it")
    add("--tune", action="store_true", help="fine-tune the encoder: slower, and most accurate")
    add("--append", action="store_true", help="keep every file's rows as they are")
    add("--balanced", action="store_true", help="let rare classes matter as much as common ones")
    add("--suspects", metavar="OUT", type=Path, help="write the likely wrong labels to a sheet")
    _jobs_option(add)

    predict = command("predict", "Write a file's rows again, with a label for each.")
    _model_options(predict, "the texts, or - for standard input")
    bound = predict.add_mutually_exclusive_group().add_argument
    _precision_option(bound)
    bound("--confidence", metavar="C", type=float, help="label only at this confidence or above")
    add = predict.add_argument
    add("--label-columns", action="store_true", help="also write a column of 1 or 0 for each label")
    formats = "a .csv, .tsv, .xlsx, .jsonl or .parquet file; by default, CSV on standard output"
    add("-o", "--output", metavar="OUT", type=Path, help=formats)
    add("--top", metavar="K", type=_count, help="also write the K likeliest labels")
    add("--summary", metavar="OUT.json", type=Path, help="with --precision: how the pile looks")
    add("--explain", action="store_true", help="also write the words behind each label")
    _jobs_option(add)

    evaluate = command("evaluate", "Score a model against known labels.", reads_labels=True)
    _model_options(evaluate, "labelled texts that the model has not seen")
    _precision_option(evaluate.add_argument)
    add = evaluate.add_argument
    add("--top", metavar="K", type=_count, help="also score the K likeliest labels")
    add("-o", "--output", metavar="OUT", type=Path, help="write the scores of every class")
    add("--against", metavar="MODEL_OR_COL", help="compare with another model, or a column of FILE")
    add("--differing", metavar="OUT", type=Path, help="write the rows on which those two differ")
    add("--report", metavar="OUT.html", type=Path, help="also write a page to browse")

    review = command("review", "Draw random rows from a pile, for a person to check.")
    _model_options(review, "the texts to draw from")
    add = review.add_argument
    add("-o", "--output", metavar="OUT", type=Path, required=True, help="the sheet, best as .xlsx")
    add("--rows", metavar="N", type=_count, help="how many; 200 by default, or 50 a group")
    _coded_option(add, "draw only from the rest")
    _by_option(add, "draw as many rows for each value of this column")
    _after_option(add)
    add("--precision", metavar="P", type=float, help="favour the rows that a cutoff could pass")

    calibrate = command(
        "calibrate", "Set a model's cutoffs from checked rows of a pile.", reads_labels=True
    )
    _model_options(calibrate, "the sheets that review wrote, filled in", nargs="+")
    calibrate.add_argument(
        "-o", "--output", metavar="MODEL2", type=Path, required=True, help="the model to write"
    )

    shares = command(
        "shares",
        "Count each label in a pile, or with --checked estimate its true share.",
        reads_labels=True,
    )
    _model_options(shares, "the texts to count")
    add = shares.add_argument
    add(
        "--checked",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="a sheet that review wrote, filled in; repeat for several",
    )
    _coded_option(add, "those count as they are")
    _by_option(add, "give the shares for each value of this column")
    add("--weight", metavar="COL", help="the survey weights; implies --sample")
    add("--sample", action="store_true", help="the pile is a sample of a population")
    add("--differences", metavar="OUT", type=Path, help="compare the values of the last --by")
    add("-o", "--output", metavar="OUT", type=Path, help="a table as for predict, or an .html page")

    add = command(
        "study", "Run both papers' studies. Anything after -- goes to Snakemake."
    ).add_argument
    add(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?",
        help="labelled texts; without, the default corpora",
    )
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="the study's folder")
    add("--part", metavar="COL", help="the column that marks the background rows")
    return top
