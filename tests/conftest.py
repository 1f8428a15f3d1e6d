import os
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

from made_up import topical_corpus
from project import Project
from wordsmooth import ShortTextClassifier
from wordsmooth.cli.main import main
from wordsmooth.files import ledger

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def ledger_folder(tmp_path_factory, monkeypatch):
    """The record of the outputs stays out of the user's own cache."""
    folder = tmp_path_factory.getbasetemp() / "ledger"
    monkeypatch.setattr(ledger, "_folder", lambda: folder)
    return folder


@pytest.fixture
def project(tmp_path):
    return Project.create(tmp_path / "a clone é")


@pytest.fixture(scope="session")
def topical(tmp_path_factory):
    """The file of a model of the made-up topics."""
    path = tmp_path_factory.mktemp("topical") / "model"
    ShortTextClassifier().fit(*topical_corpus(2000, seed=0)).save(path)
    return path


@pytest.fixture
def wordsmooth(tmp_path, monkeypatch, capsys):
    """Run the command in this process, in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["wordsmooth", *map(str, arguments)])
        returned = main()
        out, err = capsys.readouterr()
        assert returned == status, err
        return SimpleNamespace(out=out, err=err)

    return run
