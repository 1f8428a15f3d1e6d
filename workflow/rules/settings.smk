# Read and check the config before any rule is defined.
import os
import sys
import time
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.process import STARTED_VARIABLE
from wordsmooth.wiring import paths
from wordsmooth.wiring.layers import layered_config
from wordsmooth.wiring.code import workflow_root
from wordsmooth.wiring.locks import claim_folder, explain_lock
from wordsmooth.wiring.machine import drop_default_rate_limit, fit_to_machine, start_jobs_warm
from wordsmooth.wiring.progress import headlines, print_one_line_per_job
from wordsmooth.wiring.stages import use_conda
from wordsmooth.wiring.targets import is_full


def whole_config():
    root, own, given = workflow_root(), Path("config.yaml"), workflow.config_settings
    if not workflow.modifier.is_main_snakefile():  # a module gets its config from the importer
        return layered_config(root, None, [], config, imported=True)
    # A study's own folder, as `wordsmooth study` makes, overrides the defaults.
    in_study = own.is_file() and not own.samefile(root / "config.yaml")
    files = map(Path, given.configfiles)
    return layered_config(root, own if in_study else None, files, given.config)


os.environ[STARTED_VARIABLE] = str(time.time())
try:
    config = whole_config()
except InputError as error:
    sys.exit(str(error))
explain_lock()
fit_to_machine(workflow)
if DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method:
    use_conda()


report: "../report/workflow.rst"


wildcard_constraints:
    **paths.WILDCARDS,


onstart:
    claim_folder()
    drop_default_rate_limit(workflow)
    start_jobs_warm(workflow)
    if not (workflow.output_settings.verbose or workflow.output_settings.printshellcmds):
        print_one_line_per_job()


onsuccess:
    print(*headlines(config, is_full(workflow, rules)), sep="\n", file=sys.stderr)
