"""The article as a PDF. Its text is in article/, as Jinja templates of Typst's markup."""

import typst
from markupsafe import Markup

from wordsmooth.publication.findings import Findings, templates
from wordsmooth.studies.provenance import RunDescription, commit, processor, versions
from wordsmooth.studies.report import about
from wordsmooth.studies.smoothing.explanations import underfit_table
from wordsmooth.studies.smoothing.specifications import tables as specifications
from wordsmooth.studies.smoothing.variants import PAPERS_GAIN


def _literal(value: object) -> Markup:
    """A string in Typst's code."""
    escaped = str(value).replace("\\", "\\\\").replace('"', '\\"')
    return Markup(f'"{escaped}"')


def _as_text(value: object) -> Markup:
    """Every value is set as a string, so that a category's name is never read as markup."""
    return value if isinstance(value, Markup) else Markup(f"#{_literal(value)};")


def article_source(found: Findings, asked: RunDescription) -> str:
    environment = templates("article", autoescape=True, finalize=_as_text)
    environment.filters["literal"] = _literal
    environment.tests["startingwith"] = str.startswith
    environment.globals |= {
        "found": found,
        **vars(asked),
        "about": about,
        "papers_gain": PAPERS_GAIN,
        "curve_finding": specifications.finding,
        "underfit_finding": underfit_table.finding,
        "made_with": {"commit": commit(), "processor": processor(), "versions": versions()},
    }
    return environment.get_template("article.typ").render()


def typeset(source: str, found: Findings) -> bytes:
    """It imports no Typst package and uses Typst's own fonts, so nothing is downloaded."""
    pdf = typst.Compiler(source.encode(), root=str(found.folder)).compile()
    assert isinstance(pdf, bytes)
    return pdf
