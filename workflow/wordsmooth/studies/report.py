"""One self-contained page over all of a run's results."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yaml

from wordsmooth.reporting.page import page_template
from wordsmooth.reporting.tables import read_caption, read_table
from wordsmooth.studies.provenance import RunDescription, versions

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
class Run(RunDescription):
    """`tables` names this run's tables. `reference` has the full run's row for each claim, by
    number,
    unless this is the full run.
    """

    results: Path
    tables: set[str]
    reference: dict[str, dict[str, str]]
    checksums: dict[str, str]
    costs: pd.DataFrame


def about(corpus: str) -> str:
    return _ABOUT.get(corpus, "Your own corpus, a stand-in for the paper's")


def render_report(run: Run) -> str:
    return page_template("studies/report.html").render(
        run=run,
        results=lambda name: read_table(run.results / f"{name}.csv"),
        caption=lambda name: read_caption(run.results / f"{name}.md"),
        has=lambda name: name in run.tables,
        svg=lambda name: (run.results / f"{name}.svg").read_bytes(),
        about=about,
        versions=versions(),
        config_text=yaml.safe_dump(
            run.config, sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
    )
