"""One self-contained page over all of a run's results."""

import base64
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml

from wordsmooth.reporting.provenance import versions
from wordsmooth.reporting.tables import LEAKY_NOTE, read_table, shown

_FOR_JST = "a stand-in for the paper's JST titles, which are not public"
_ABOUT = {
    "arxiv": f"arXiv titles, {_FOR_JST}",
    "reuters": f"Openings of Reuters stories, {_FOR_JST}",
    "snippets": f"Web search snippets, {_FOR_JST}",
    "tagmynews": f"News titles, {_FOR_JST}",
    "newsgroups": "20 Newsgroups, the paper's own corpus, without headers, signatures and quotes",
    "newsgroups_plain": "20 Newsgroups in lower-case letters only, a stand-in for the raw posts",
}


@dataclass(frozen=True)
class Run:
    """`corpora` lists each study's corpora, the one that a verdict rests on first."""

    results: Path
    corpora: dict[str, list[str]]
    config: dict[str, Any]
    checksums: dict[str, str]
    costs: pd.DataFrame


def page_template(name: str) -> jinja2.Template:
    """A template that escapes every value."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("wordsmooth.reporting"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["shown"] = shown
    environment.filters["svg_address"] = lambda svg: (
        f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    )
    return environment.get_template(name)


def render_report(run: Run) -> str:
    return page_template("report.html").render(
        run=run,
        results=lambda name: read_table(run.results / f"{name}.csv"),
        svg=lambda name: (run.results / f"{name}.svg").read_bytes(),
        about=lambda corpus: _ABOUT.get(corpus, "Your own corpus, a stand-in for the paper's"),
        leaky_note=LEAKY_NOTE,
        versions=versions(),
        config_text=yaml.safe_dump(
            run.config, sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
    )
