"""The README's examples, and the package as a user installs it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from made_up import planted_corpus
from project import ROOT
from wordsmooth.reporting.tables import read_table

README = (ROOT / "README.md").read_text()
SMALL_GRID = {"theta": [0.65], "l": [0.22]}


def shell(script, folder, commands, status=0):
    environment = os.environ | {"PATH": f"{commands}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert result.returncode == status, result.stderr
    return result


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "my work é" / "examples")
    return tmp_path / "my work é"


def test_the_readmes_commands_run(folder):
    blocks = re.findall(r"```sh\n(wordsmooth .*?)```", README, re.DOTALL)
    printed = shell("".join(blocks), folder, Path(sys.executable).parent).stdout
    assert "101,The printer keeps jamming,hardware," in printed
    written = {f.name for f in folder.iterdir()}
    assert {
        "themes.xlsx",
        "tickets.model",
        "labelled.xlsx",
        "report.html",
        "shares.html",
    } <= written


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(folder, monkeypatch, capsys, page):
    monkeypatch.chdir(folder)
    exec("".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)), {})
    assert "['hardware']" in capsys.readouterr().out


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    path = tmp_path_factory.mktemp("clean") / "an env"
    subprocess.run([sys.executable, "-m", "venv", path], check=True)
    return path / "bin"


@pytest.mark.system
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_outside_the_checkout_trains_predicts_and_studies(environment, folder, source):
    pip = [environment / "python", "-m", "pip", "--quiet"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        (package,) = folder.glob("*.whl")
    subprocess.run([*pip, "uninstall", "--yes", "wordsmooth"], check=True)
    subprocess.run([*pip, "install", "-c", ROOT / "envs/requirements.txt", package], check=True)

    script = "wordsmooth train examples/tickets.csv -o m && wordsmooth predict m examples/new.csv"
    assert (
        "102,I need a refund for this invoice,billing," in shell(script, folder, environment).stdout
    )

    texts, labels = planted_corpus(40, labels=["TCP/IP & C++", "../{home} <b>"])
    rows = [
        f"{t};{label};{'x' * (n % 2)}"
        for n, (t, label) in enumerate(zip(texts, labels, strict=True))
    ]
    (folder / "my data.csv").write_text("\n".join(["Note;Team;Old", *rows]))
    study = "wordsmooth study 'my data.csv' --label team --part old -o 'a study'"
    shell(f"{study} -- --dry-run", folder, environment)
    config_file = folder / "a study/config.yaml"
    config = yaml.safe_load(config_file.read_text())
    config["smoothing"] |= SMALL_GRID
    config_file.write_text(yaml.safe_dump(config))
    shell(study, folder, environment)
    results = folder / "a study/results"
    assert set(read_table(results / "my_data/smoothing/grid.csv").theta.dropna()) == {0.65}
    assert "../{home} &lt;b&gt;" in (results / "report.html").read_text()
    assert "Nothing to be done" in shell(study, folder, environment).stderr
    other = shell(
        "wordsmooth study examples/tickets.csv -o 'a study'", folder, environment, status=2
    )
    assert "is for another file" in other.stderr


@pytest.mark.system
def test_the_set_for_predicting_is_small_and_enough(folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "serving"], check=True)
    pip = [folder / "serving/bin/python", "-m", "pip", "--quiet", "install"]
    subprocess.run([*pip, "--requirement", ROOT / "envs/predict.txt"], check=True)
    subprocess.run([*pip, "--no-deps", ROOT], check=True)
    assert sum(f.lstat().st_size for f in (folder / "serving").rglob("*")) < 550e6
    shutil.copy(ROOT / "tests/data/format-2-parents-calibrated.model", folder / "m")
    script = """wordsmooth --version
    for kind in xlsx parquet jsonl; do
      wordsmooth predict m examples/new.csv --precision 0.8 --explain -o out.$kind
      wordsmooth predict m out.$kind --text text
    done"""
    printed = shell(script, folder, folder / "serving/bin").stdout
    assert printed.startswith("wordsmooth 0.") and printed.count("Lost my pasword") == 3


def test_predict_needs_no_fork_and_no_name_that_windows_lacks(folder):
    (folder / "many.csv").write_text("text\n" + "the printer jams\n" * 250_000)
    (folder / "windows.py").write_text(
        "import mmap, multiprocessing, os, signal, sys\n"
        "del signal.SIGHUP, signal.SIGPIPE, mmap.PROT_READ, os.sched_getaffinity, os.fork\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    from wordsmooth.cli.main import main\n"
        "    sys.exit(main())\n"
    )
    shutil.copy(ROOT / "tests/data/format-3-one-label.model", folder / "m")
    script = "python windows.py predict m many.csv --jobs 2 --precision 0.6 -o a.csv; wc -l < a.csv"
    assert shell(script, folder, Path(sys.executable).parent).stdout.strip() == "250001"


def test_a_study_on_windows_is_refused_with_the_way_to_run_it(wordsmooth, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr("wordsmooth.cli.main.sys.platform", "win32")
        windows.setitem(sys.modules, "wordsmooth.cli.commands.study", None)
        assert "Run it in WSL" in wordsmooth("study", "-o", "a", status=2).err
    assert not Path("a").exists()


def test_predict_needs_no_pandas(folder):
    (folder / "pandas.py").write_text("raise ImportError")
    shutil.copy(ROOT / "tests/data/format-3-one-label.model", folder / "m")
    script = """python -m wordsmooth predict m examples/new.csv --explain -o out.parquet
    python -m wordsmooth predict m out.parquet --text text --precision 0.8 -o out.xlsx"""
    shell(script, folder, Path(sys.executable).parent)
    assert (folder / "out.xlsx").exists()
