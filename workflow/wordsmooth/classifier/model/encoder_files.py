"""Find an encoder's files, in a folder or on the Hugging Face hub."""

import json
import mmap
import re
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from wordsmooth.classifier.model.recipe import Find

# How ONNX encodes the key "location" of a tensor's external data, and its value's length.
_EXTERNAL_DATA = re.compile(rb"\x0a\x08location\x12([\x01-\x7f])")
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


def locate(name: str, revision: str | None, network: str) -> tuple[str, str | None, Find]:
    """The name and commit to record, and the way to the files. Cached ones need no connection."""
    folder = Path(name).expanduser()
    if revision is None and (folder.is_absolute() or folder.is_dir()):

        def in_folder(*files: str) -> Path | None:
            return next((folder / file for file in files if (folder / file).is_file()), None)

        return str(folder.resolve()), None, in_folder

    if (tokenizer := _Repository(name, revision).find("tokenizer.json")) is None:
        raise FileNotFoundError("it has no tokenizer.json")
    commit = tokenizer.parent.name
    return name, commit, _Repository(name, commit, (*_places(network), *_WEIGHTS)).find


def _places(network: str) -> tuple[str, str]:
    return network, f"onnx/{network}"


class _Repository:
    """One revision's files, from the cache or else from the hub.

    Offline, a file that is not cached may or may not exist. The cache's listing says which, if it
    has one. Otherwise a cache that has the file that is fetched `last` is taken to be whole.
    """

    def __init__(self, name: str, revision: str | None, last: tuple[str, ...] = ()) -> None:
        from huggingface_hub import get_cached_repo_tree
        from huggingface_hub.errors import CachedRepoTreeNotFoundError

        self._name, self._revision, self._offline = name, revision, False
        self._listing: set[str] = set()
        with suppress(CachedRepoTreeNotFoundError):
            self._listing = {file.path for file in get_cached_repo_tree(name, revision=revision)}
        self._whole = not self._listing and any(isinstance(self._cached(f), str) for f in last)

    def find(self, *files: str) -> Path | None:
        """The first of these files that it has, a cached one before any other."""
        cached = {file: self._cached(file) for file in files}
        if here := [path for path in cached.values() if isinstance(path, str)]:
            return Path(here[0])
        unknown = [file for file, known in cached.items() if known is None]
        possible = [file for file in unknown if file in self._listing or not self._listing]
        return next(filter(None, map(self._download, possible)), None)

    def _cached(self, file: str) -> object:
        """Its path, or a marker that the hub has no such file, or None."""
        from huggingface_hub import try_to_load_from_cache

        return try_to_load_from_cache(self._name, file, revision=self._revision)

    def _download(self, file: str) -> Path | None:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

        if self._offline:  # each attempt would wait for its retries
            return None
        try:
            return Path(hf_hub_download(self._name, file, revision=self._revision))
        except LocalEntryNotFoundError as error:
            # A mirror's plain 404 also ends here, where the hub's own has a class to itself.
            answer = getattr(error.__cause__, "response", None)
            self._offline = getattr(answer, "status_code", None) != HTTPStatus.NOT_FOUND
            if self._offline and not self._whole:
                raise ConnectionError(f"the hub cannot be reached for its {file}") from error
        except EntryNotFoundError:
            pass
        return None


def has_only_weights(find: Find, network: str) -> bool:
    """Whether it has PyTorch's weights in place of an ONNX file."""
    return not find(*_places(network)) and bool(find(*_WEIGHTS))


def weights_folder(find: Find) -> Path:
    """The folder from which sentence-transformers can load it, once its recipe has been read."""
    if not (weights := find(*_WEIGHTS)):
        raise FileNotFoundError(f"it has no {_WEIGHTS[0]}, and an ONNX file cannot be tuned")
    listed = find("modules.json")
    for module in json.loads(listed.read_bytes()) if listed else []:
        if not module["type"].endswith(("Transformer", "Pooling", "Normalize")):
            find(f"{module['path']}/config.json")
            find(*(f"{module['path']}/{name}" for name in _WEIGHTS))
    return weights.parent


def needed_files(find: Find, network: str) -> dict[str, Path]:
    """Every file that the encoder runs on, by its role."""

    def need(*names: str) -> Path:
        if (found := find(*names)) is None:
            raise FileNotFoundError(f"it has no {names[-1]}")
        return found

    files = {"tokenizer": need("tokenizer.json"), "network": need(*_places(network))}
    within = "onnx/" * (files["network"].parent != files["tokenizer"].parent)
    with (
        files["network"].open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as graph,
    ):
        spans = [(found.end(), ord(found[1])) for found in _EXTERNAL_DATA.finditer(graph)]
        names = sorted({graph[start : start + length].decode() for start, length in spans})
    return files | {f"weights file {name}": need(within + name) for name in names}
