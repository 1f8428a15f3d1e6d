"""After a fault, the same command finishes the study and redoes no finished job."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from project import Project

# Put at the end of the cluster stage's file writer, this stops that job in mid-write, once.
STALL = """
import time
def write_clusters(*arguments, whole=write_clusters):
    stalled = Path("stalled")
    if not stalled.exists() and "smoothing" in arguments[-1].parts:
        arguments[-1].write_text('{"by_l": [[0.22, {"half')
        Path("pid").write_text(str(__import__("os").getpid()))
        Path("pid").rename(stalled)
        time.sleep(120)
    whole(*arguments)
"""
EARLIER = {"own_corpus", "categories", "tokens", "vectors"}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("undisturbed") / "clone")
    project.run()
    return project.tables()


@pytest.fixture
def stalled(project):
    """A run in its own process group, with a job that has written half its output."""
    with (project.path / "workflow/wordsmooth/smoothing/cluster_files.py").open("a") as module:
        module.write(STALL)
    command = [sys.executable, "-m", "snakemake", "--cores", "2"]
    with subprocess.Popen(
        command,
        cwd=project.path,
        start_new_session=True,
        # A test run that was started in the background would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while not (project.path / "stalled").exists():
            assert run.poll() is None
            time.sleep(0.1)
        yield run
        if run.poll() is None:
            os.killpg(run.pid, signal.SIGKILL)


def assert_resumes(project, undisturbed):
    ran = project.run()
    assert ran["clusters"] == 1
    assert not EARLIER & set(ran)
    assert project.tables() == undisturbed


def test_after_ctrl_c(project, stalled, undisturbed):
    os.killpg(stalled.pid, signal.SIGINT)
    stalled.wait()
    assert_resumes(project, undisturbed)


def test_after_a_job_is_killed(project, stalled, undisturbed):
    os.kill(int((project.path / "stalled").read_text()), signal.SIGKILL)
    assert stalled.wait() != 0
    assert_resumes(project, undisturbed)


def test_a_second_run_is_kept_out_and_a_killed_one_can_be_unlocked(project, stalled, undisturbed):
    # Even a run that shares no file with the first.
    second = project.snakemake("results/cache/tiny/posts.npz", "--nolock")
    assert second.returncode != 0
    assert "Another run is using this folder. Wait" in second.stdout

    os.killpg(stalled.pid, signal.SIGKILL)
    stalled.wait()
    assert "run:\n  snakemake --unlock\n" in project.snakemake().stdout
    wordsmooth = Path(sys.executable).with_name("wordsmooth")
    locked = subprocess.run(
        [wordsmooth, "study", "-o", project.path], capture_output=True, text=True
    )
    _, *unlock = shlex.split(locked.stderr.partition("run:\n")[2].splitlines()[0])
    subprocess.run([wordsmooth, *unlock], check=True)
    assert_resumes(project, undisturbed)


@pytest.mark.system
def test_after_a_full_disk(project, undisturbed):
    results = project.path / "results"
    results.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=160k", "tmpfs", results], check=True)
    try:
        failed = project.snakemake()
        assert failed.returncode != 0
        assert (results / "cache/tiny/tokens.npz").exists()
        subprocess.run(["mount", "-o", "remount,size=50m", results], check=True)
        assert not {"own_corpus", "tokens"} & set(project.run())
        assert project.tables() == undisturbed
    finally:
        subprocess.run(["umount", results], check=True)
