"""Worker processes end, however the work does."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor

import pytest

from made_up import TICKETS, write
from project import ROOT
from wordsmooth.runtime.parallel import in_processes


def dies_while_sending(task):
    if task == 3:  # the parent is still waiting for task 2, so this result fills its pipe
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGKILL]).start()
    time.sleep(0.8 * (task == 2))
    return bytes(5_000_000)


def test_a_worker_that_dies_halfway_through_its_result_is_noticed():
    with pytest.raises(BrokenExecutor):
        list(in_processes(dies_while_sending, range(6), workers=3))
    assert multiprocessing.active_children() == []


def test_results_keep_their_order_and_an_error_reaches_the_caller():
    assert list(in_processes(abs, range(0, -20, -1), workers=3)) == list(range(20))
    with pytest.raises(ValueError, match="invalid literal"):
        list(in_processes(int, "1234x6", workers=2))


def test_a_second_ctrl_c_ends_the_command_and_leaves_no_file(tmp_path):
    pile = write(tmp_path / "pile.csv", text=[text for text, _ in TICKETS] * 60_000)
    model, out = ROOT / "tests/data/format-3-one-label.model", tmp_path / "out"
    command = ["predict", model, pile, "--jobs", "3", "--explain", "-o", out / "a.csv"]
    with subprocess.Popen(
        [sys.executable, "-m", "wordsmooth", *command],
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        # The first two batches are written before any worker starts.
        while sum(file.stat().st_size for file in out.glob("*/a.csv")) < 35_000_000:
            assert run.poll() is None
            time.sleep(0.01)
        for pause in (0.02, 0):
            os.killpg(run.pid, signal.SIGINT)
            time.sleep(pause)
        assert run.wait(timeout=60) == 130
    assert list(out.iterdir()) == []
