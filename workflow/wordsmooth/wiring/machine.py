"""Keep a local run within the machine, whatever --cores says."""

import os
from typing import Any

from snakemake.utils import available_cpu_count

_DEFAULT_RATE = (100, 1)  # Snakemake's jobs, and the seconds to start them in


def fit_to_machine(workflow: Any) -> None:
    """Run no more jobs at once than there are cores for, or memory, unless --resources says."""
    if workflow.nodes is not None or not workflow.is_main_process:  # the jobs go to a cluster
        return
    if cores := workflow.resource_settings.cores:
        # No profile can lower a --cores, so this name is why pyproject.toml pins the minor version.
        workflow.register_resource("_cores", min(cores, available_cpu_count()))
    if not any(name.startswith("mem") for name in workflow.global_resources.keys()):  # noqa: SIM118
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        workflow.register_resource("mem_mb", memory // 10**6)


def drop_default_rate_limit(workflow: Any) -> None:
    """Under a limit, each finished job leaves a timer that wakes the scheduler every second.

    After some hundred jobs the scheduler fills a core. No run of ours nears the default limit, and
    a profile can only change it, so it goes from the scheduler once that exists.
    """
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == _DEFAULT_RATE:
        workflow.scheduler.job_rate_limiter = None
