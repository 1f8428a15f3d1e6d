"""Tie each rule to the modules that its stage imports, so that an edit reruns just those rules."""

import ast
import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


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


def modules_of(stage: str) -> list[Path]:
    """The stage's module and all of the package that it imports, directly or not."""
    found = {PACKAGE / "stages" / f"{stage}.py"}
    while new := {imported for module in found for imported in _imports(module)} - found:
        found |= new
    return sorted(found)


@cache
def code_of(stage: str) -> str:
    """A checksum of that code. Unlike file times, it is the same after a checkout or a move."""
    return _checksum(modules_of(stage))


def package_code() -> str:
    """A checksum of every module, for a rule that runs whole commands."""
    return _checksum(sorted(PACKAGE.rglob("*.py")))


def _checksum(modules: list[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in modules)).hexdigest()
