"""Where the workflow's files are, and which of its modules each stage imports."""

import ast
import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
RUNNER = "wiring.runner"


@cache
def _imports(module: Path) -> frozenset[Path]:
    names = []
    for node in ast.walk(ast.parse(module.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    ours = [name.split(".")[1:] for name in names if name.startswith(f"{PACKAGE.name}.")]
    files = (PACKAGE.joinpath(*parts).with_suffix(".py") for parts in ours)
    return frozenset(file for file in files if file.is_file())


def modules_of(*names: str) -> list[Path]:
    """These modules of the package, and all of it that they import, directly or not."""
    found = {PACKAGE.joinpath(*name.split(".")).with_suffix(".py") for name in names}
    while new := {imported for module in found for imported in _imports(module)} - found:
        found |= new
    return sorted(found)


@cache
def code_of(*names: str) -> str:
    """A checksum of those modules and the runner. A name with a `*` is a pattern of files.

    Unlike file times, it is the same after a checkout or a move.
    """
    files = modules_of(RUNNER, *(name for name in names if "*" not in name))
    files += sorted(file for name in names if "*" in name for file in PACKAGE.glob(name))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def workflow_root() -> Path:
    """The folder with the Snakefile: inside an installed package, or the top of a clone."""
    packaged = PACKAGE / "_workflow"
    return packaged if packaged.is_dir() else PACKAGE.parents[1]
