from pathlib import Path

from rattler.package_streaming import extract

from wordsmooth.files.atomic import atomic
from wordsmooth.files.records import write_checksums
from wordsmooth.runtime.errors import InputError


def run(package: Path, out: Path, checksums: Path) -> None:
    """Unpack the spaCy pipeline from its conda package, and record the package's checksum."""
    with atomic(out) as scratch:
        unpacked = scratch.with_name("package")
        try:
            extract(package, unpacked)
            (settings,) = unpacked.rglob("config.cfg")
        except (OSError, ValueError) as error:
            raise InputError(f"{package} is damaged or holds no spaCy pipeline: {error}") from error
        settings.parent.rename(scratch)
    write_checksums([package], checksums)
