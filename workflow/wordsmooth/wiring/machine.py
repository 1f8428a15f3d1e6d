"""Keep a local run within the machine, whatever --cores says, and spend little on its overhead."""

import os
import sys
from typing import Any

from snakemake.utils import available_cpu_count

from wordsmooth.wiring.stages import PROCESSORS, runner_command
from wordsmooth.wiring.warm_start import start_server

_DEFAULT_RATE = (100, 1)  # Snakemake's jobs, and the seconds to start them in


def fit_to_machine(workflow: Any) -> None:
    """Run no more jobs at once than there are cores for, or memory, unless --resources says."""
    if not _is_local(workflow):
        return
    given = list(workflow.global_resources.keys())
    if PROCESSORS not in given:
        workflow.register_resource(PROCESSORS, available_cpu_count())
    if not any(name.startswith("mem") for name in given):
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        workflow.register_resource("mem_mb", memory // 10**6)


def start_jobs_warm(workflow: Any) -> None:
    """Not in conda or a container, which have their own libraries; nor where a fork is unsafe."""
    deployed = workflow.deployment_settings.deployment_method
    if _is_local(workflow) and not deployed and sys.platform == "linux":
        start_server(runner_command())


def _is_local(workflow: Any) -> bool:
    return workflow.nodes is None and workflow.is_main_process


def drop_default_rate_limit(workflow: Any) -> None:
    """Under a limit, each finished job leaves a timer that wakes the scheduler every second.

    After some hundred jobs the scheduler fills a core. No run of ours nears the default limit, and
    a profile can only change it, so it goes from the scheduler once that exists.
    """
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == _DEFAULT_RATE:
        workflow.scheduler.job_rate_limiter = None
