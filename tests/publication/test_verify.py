"""`make verify`, on copies of the reference and on the default run."""

import re
import shutil

import pandas as pd
import pytest

from project import ROOT
from wordsmooth.publication.pages import check_pages
from wordsmooth.publication.verify import main, results_against_reference
from wordsmooth.reporting.tables import read_table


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


def change(path, column, how, row=0):
    table = pd.read_csv(path)
    table.loc[row, column] = how(table[column][row])
    table.to_csv(path, index=False)


def test_the_same_results_pass_and_so_does_a_change_within_tolerance(clone, capsys):
    change(clone / "results/arxiv/comparison/by_seed.csv", "accuracy", lambda a: a + 0.019)
    assert main(clone) == 0
    said = capsys.readouterr().out
    assert "agrees        claim 2 on arxiv: does not carry over" in said
    assert "not compared" not in said


@pytest.mark.parametrize(
    ("table", "column", "how", "told"),
    [
        ("arxiv/comparison/by_seed", "accuracy", lambda a: a + 0.021, "0, none: "),
        ("arxiv/smoothing/by_seed", "macro_f", lambda _: float("nan"), "nan against"),
        ("claims", "verdict", lambda _: "holds", "claim 2 on arxiv\n"),
    ],
)
def test_a_figure_or_verdict_that_differs_fails_by_name(clone, capsys, table, column, how, told):
    change(clone / f"results/{table}.csv", column, how)
    assert main(clone) == 1
    said = capsys.readouterr().out
    assert told in said
    assert said.count("DIFFERS") == 1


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
