"""The figures that the README and the docs quote. Run this to write them afresh.

A page marks each passage that holds some, by the name of its template in quotes/.
"""

import re
from collections.abc import Iterator
from difflib import ndiff
from pathlib import Path

from wordsmooth.files.atomic import atomic
from wordsmooth.files.records import read_json
from wordsmooth.publication.comparison import CHECKS, Outcome, tolerance
from wordsmooth.publication.findings import Findings, templates
from wordsmooth.studies.smoothing.variants import PAPERS_GAIN

REFERENCE, BENCHMARK = Path("results/reference"), Path("docs/benchmark")
PAGES = ("README.md", "docs/results.md", "docs/benchmarks.md")
_PASSAGE = re.compile(r"(<!-- quoted: (\w+) -->\n)(.*?)(<!-- end -->)", re.DOTALL)
_CODE_OR_LINK = re.compile(r"```.*?```|`[^`]*`|\]\([^)]*\)", re.DOTALL)
_SCORE = re.compile(r"(?<![\w.])0?\.\d{3}\b|\b\d\d\.\d\b%?")


def refreshed(page: str, root: Path) -> str:
    """The page with each passage as the kept results give it."""
    environment = templates("quotes")
    environment.globals |= {
        "found": Findings.in_folder(root / REFERENCE),
        "manifest": read_json(root / REFERENCE / "manifest.json"),
        "bench": Findings.in_folder(root / BENCHMARK),
        "checks": {check.table: check for check in CHECKS[::-1]},
        "tolerance": tolerance,
        "papers_gain": PAPERS_GAIN,
    }

    def passage(found: re.Match[str]) -> str:
        text = environment.get_template(f"{found[2]}.md").render().strip()
        return f"{found[1]}{text}\n\n{found[4]}"

    return _PASSAGE.sub(passage, page)


def check_pages(root: Path) -> Iterator[Outcome]:
    for name in PAGES:
        page = (root / name).read_text(encoding="utf-8")
        changes = ndiff(page.splitlines(), refreshed(page, root).splitlines())
        told = {"-": "the page has", "+": "the results give"}
        wrong = [f"{told[line[0]]}: {line[2:]}" for line in changes if line[0] in told]
        loose = _SCORE.findall(_CODE_OR_LINK.sub("", _PASSAGE.sub("", page)))
        wrong += [f"{figure} stands outside any quoted passage" for figure in loose]
        yield Outcome(f"{name}, passages with figures", len(_PASSAGE.findall(page)), wrong)


if __name__ == "__main__":
    for path in map(Path, PAGES):
        fresh = refreshed(path.read_text(encoding="utf-8"), Path())
        with atomic(path) as scratch:
            scratch.write_text(fresh, encoding="utf-8")
