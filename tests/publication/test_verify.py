"""`make verify`, on copies of the reference and on the default run."""

import json
import re
import shutil
from pathlib import Path

import pytest

from project import ROOT
from wordsmooth.files.checksum import file_checksum
from wordsmooth.files.records import read_json
from wordsmooth.publication.comparison import CHECKS
from wordsmooth.publication.findings import Findings
from wordsmooth.publication.pages import check_pages
from wordsmooth.publication.typesetting import article_source, typeset
from wordsmooth.publication.verify import main, results_against_reference
from wordsmooth.reporting.tables import read_table
from wordsmooth.runtime.errors import InputError
from wordsmooth.studies.provenance import RunDescription


@pytest.fixture
def clone(tmp_path):
    """As after a full run that gave just the reference's results."""
    for source, copy in [
        ("docs",) * 2,
        ("results/reference", "results"),
        ("results/reference",) * 2,
    ]:
        shutil.copytree(ROOT / source, tmp_path / copy)
    shutil.copy(ROOT / "README.md", tmp_path)
    return tmp_path


def record(path):
    """As if the run itself had written this file."""
    (folder,) = (parent for parent in path.parents if parent.name == "results")
    manifest = read_json(folder / "manifest.json")
    manifest["outputs"][path.relative_to(folder).as_posix()] = file_checksum(path)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def change(path, how):
    how(read_table(path)).to_csv(path, index=False)
    record(path)


def setting(column, value, rows=0):
    def changed(table):
        table.loc[rows, column] = value(table[column][rows]) if callable(value) else value
        return table

    return changed


def test_the_same_results_pass_and_so_does_a_change_within_tolerance(clone, capsys):
    change(clone / "results/arxiv/comparison/by_seed.csv", setting("accuracy", lambda a: a + 0.002))
    assert main(clone) == 0
    said = capsys.readouterr().out
    assert "agrees        claim 2 on arxiv: does not carry over" in said
    assert "not compared" not in said


@pytest.mark.parametrize(
    ("table", "how", "told"),
    [
        ("arxiv/comparison/by_seed", setting("accuracy", lambda a: a + 0.005), "0, none: "),
        ("arxiv/smoothing/by_seed", setting("macro_f", float("nan")), "nan against"),
        ("arxiv/smoothing/summary", setting("gain", lambda g: g + 0.006, 1), "paper: gain"),
        ("arxiv/smoothing/summary", lambda t: t[t.variant != "paper"], "paper: missing"),
        ("arxiv/smoothing/specifications", lambda t: t.assign(gain=0.2), "gain 0.200 against"),
        ("claims", setting("verdict", "holds"), "claim 2 on arxiv\n"),
        ("claims", setting("estimate", 0.5), "at +.500"),
        ("claims", lambda t: t[1:], "claim 2 on arxiv\n"),
    ],
)
def test_a_figure_or_verdict_that_differs_fails_by_name(clone, capsys, table, how, told):
    change(clone / f"results/{table}.csv", how)
    assert main(clone) == 1
    said = capsys.readouterr().out
    assert told in said
    assert said.count("DIFFERS") == 1


@pytest.mark.parametrize(
    ("name", "spoil", "told"),
    [
        ("claims.csv", Path.unlink, "claims.csv is missing"),
        ("manifest.json", Path.unlink, "there is no manifest"),
        ("article.pdf", lambda path: path.write_text("junk"), "has changed since the run"),
        ("article.pdf", lambda path: (path.write_text("junk"), record(path)), "is no PDF"),
    ],
)
def test_a_file_that_is_not_as_the_run_left_it_fails(clone, capsys, name, spoil, told):
    spoil(clone / "results" / name)
    assert main(clone) == 1
    assert told in capsys.readouterr().out


def argument_of(folder):
    run, found = read_json(folder / "manifest.json"), Findings.in_folder(folder)
    source = article_source(
        found, RunDescription(True, run["corpora"], run["seeds"], run["config"])
    )
    return source, found


def test_the_reference_bears_out_the_argument_and_each_of_its_tables_is_compared(monkeypatch):
    read, table = set(), Findings.table
    monkeypatch.setattr(Findings, "table", lambda f, n, /, **w: read.add(n) or table(f, n, **w))
    source, found = argument_of(ROOT / "results/reference")
    assert "= Discussion" in source and typeset(source, found, ".png").startswith(b"%PDF")
    unchecked = {name.split("/", 1)[-1] for name in read} - {check.table for check in CHECKS}
    assert unchecked == {"claims", "claim_readings", "smoothing/pair_examples"}


@pytest.mark.parametrize(
    ("table", "how"),
    [
        ("arxiv/smoothing/summary", setting("gain_low", 0.01, 1)),
        ("arxiv/smoothing/planted", lambda t: t.assign(recovered=0.9)),
        ("arxiv/smoothing/underfit", lambda t: t[t.cost != 100]),
    ],
)
def test_a_result_that_contradicts_the_argument_gives_a_plain_report(clone, capsys, table, how):
    change(clone / f"results/{table}.csv", how)
    source, _ = argument_of(clone / "results")
    assert "= Discussion" not in source and "plain report of the tables" in source
    assert "does not hold: {{ given(" in capsys.readouterr().err


def test_a_letter_that_the_fonts_lack_is_an_error():
    with pytest.raises(InputError, match="could not be displayed"):
        typeset("退款", Findings.in_folder(ROOT / "results/reference"))


def test_it_fails_when_nothing_can_be_compared(clone, capsys):
    for table in (clone / "results").glob("**/*.csv"):
        if "reference" not in table.relative_to(clone).parts:
            table.unlink()
    assert main(clone) == 1
    assert "no result could be compared" in capsys.readouterr().out


def test_the_docs_quote_the_reference():
    assert [line for page in check_pages(ROOT) for line in page.differences] == []


@pytest.mark.parametrize(
    ("page", "old", "new"),
    [
        ("README.md", "we measure −.0", "we measure −.1"),
        ("docs/results.md", "# Results", "It is .123"),
    ],
)
def test_a_wrong_or_unbacked_figure_in_the_docs_is_found(clone, page, old, new):
    (clone / page).write_text((clone / page).read_text().replace(old, new))
    (wrong,) = (found for found in check_pages(clone) if found.differences)
    assert wrong.subject.startswith(page)


def test_every_link_in_the_docs_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "config/README.md"]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (page, anchor)


@pytest.mark.system
def test_the_default_run_agrees_with_the_reference():
    outcomes = results_against_reference(ROOT)
    assert [found for found in outcomes if found.differences and not found.borderline] == []
    assert sum(found.compared for found in outcomes if found.subject.startswith("claim")) >= 14
    assert sum(found.compared for found in outcomes) > 400


@pytest.mark.system
def test_in_the_default_run_the_papers_method_loses_over_the_grid_and_a_leak_gains():
    means = read_table(ROOT / "results/reuters/smoothing/grid.csv").set_index("variant")
    means = means.filter(regex=r"fold_\d").mean(axis=1).groupby("variant").mean()
    assert means["paper"] + 0.02 < means["none"] < means["leaky"] - 0.01
