"""Find an encoder's files, in a folder or on the Hugging Face hub."""

import mmap
import re
from functools import partial
from http import HTTPStatus
from pathlib import Path

from wordsmooth.classifier.model.recipe import Find

# How ONNX encodes the key "location" of a tensor's external data, and its value's length.
_EXTERNAL_DATA = re.compile(rb"\x0a\x08location\x12([\x01-\x7f])")


def locate(name: str, revision: str | None) -> tuple[str, str | None, Find]:
    """The name and commit to record, and the way to the files. Cached ones need no connection."""
    folder = Path(name).expanduser()
    if revision is None and (folder.is_absolute() or folder.is_dir()):

        def in_folder(*files: str) -> Path | None:
            return next((folder / file for file in files if (folder / file).is_file()), None)

        return str(folder.resolve()), None, in_folder

    if (tokenizer := _from_the_hub(name, revision, "tokenizer.json")) is None:
        raise FileNotFoundError("it has no tokenizer.json")
    commit = tokenizer.parent.name
    return name, commit, partial(_from_the_hub, name, commit)


def _from_the_hub(name: str, revision: str | None, *files: str) -> Path | None:
    """None only if the hub has said that there is no such file, and not if it cannot be asked."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    cached = {file: try_to_load_from_cache(name, file, revision=revision) for file in files}
    if here := [path for path in cached.values() if isinstance(path, str)]:
        return Path(here[0])
    for file in (file for file, known in cached.items() if known is None):
        try:
            return Path(hf_hub_download(name, file, revision=revision))
        except LocalEntryNotFoundError as error:
            # A mirror's plain 404 also ends here, where the hub's own has a class to itself.
            answer = getattr(error.__cause__, "response", None)
            if getattr(answer, "status_code", None) != HTTPStatus.NOT_FOUND:
                raise ConnectionError(f"the hub cannot be reached for its {file}") from error
        except EntryNotFoundError:
            continue
    return None


def needed_files(find: Find, network: str) -> dict[str, Path]:
    """Every file that the encoder runs on, by its role."""

    def need(*names: str) -> Path:
        if (found := find(*names)) is None:
            raise FileNotFoundError(f"it has no {names[-1]}")
        return found

    files = {"tokenizer": need("tokenizer.json"), "network": need(network, f"onnx/{network}")}
    within = "onnx/" * (files["network"].parent != files["tokenizer"].parent)
    with (
        files["network"].open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as graph,
    ):
        spans = [(found.end(), ord(found[1])) for found in _EXTERNAL_DATA.finditer(graph)]
        names = sorted({graph[start : start + length].decode() for start, length in spans})
    return files | {f"weights file {name}": need(within + name) for name in names}
