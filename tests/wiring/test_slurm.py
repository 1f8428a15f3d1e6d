import re
import subprocess
import sys

import pytest

from project import ROOT, Project


@pytest.mark.system
def test_slurm_gives_the_same_tables_as_a_local_run(tmp_path):
    local, cluster = (Project.create(tmp_path / name) for name in ("local", "cluster"))
    local.run()
    isolated = ["unshare", "--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"]
    snakemake = [sys.executable, "-m", "snakemake", "--workflow-profile", "slurm"]
    # This Slurm keeps no accounts, and its jobs are too short to wait the usual time for.
    options = "--slurm-status-command squeue --slurm-no-account --seconds-between-status-checks 2"
    options += (
        " --slurm-init-seconds-before-status-checks 2 --default-resources slurm_partition=main"
    )
    result = subprocess.run(
        [*isolated, ROOT / "tests/slurm.sh", *snakemake, *options.split()],
        cwd=cluster.path,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    assert cluster.tables() == local.tables() != {}
    states = re.findall(r"slurm job \d+ (\w+)", result.stdout)
    assert set(states) == {"COMPLETED"}
    # Every job has a log. Five run on the login node. Which others share a submission is a matter
    # of timing, but each of the nine rules needs one.
    assert 9 <= len(states) < len(list(cluster.path.glob("results/logs/**/*.log"))) - 5
