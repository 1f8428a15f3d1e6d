# Final files:         results/<corpus>/<study>/
# Intermediate files:  results/cache/<corpus>/
# Logs and benchmarks: results/logs/<corpus>/<rule>/
#
# Every rule has two params, and reruns when either changes: `code`, a checksum of the modules
# that its stage imports, and `options`, its own slice of the config. `options` is always a
# function, because Snakemake would take the braces in a string for wildcards.
import json
import re

from wordsmooth.wiring.code import code_of
from wordsmooth.wiring.commands import STAGE, options
from wordsmooth.wiring.resources import needs, threads_for

CACHE = "results/cache/{corpus}"
LOGS = "results/logs/{corpus}"


wildcard_constraints:
    corpus=r"\w+",
    setup=r"\w+",
    shard=r"\d+",
    group=r"\d+",
    members=r"[0-9a-f]+",
    repeat=r"\d+",
    theta=r"[\d.e-]+",
    l=r"[\d.e-]+",


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def seeded(settings):
    return {**settings, "seed": config["seed"]}


def contents(wildcards):
    """The corpus's size and categories, once the checkpoint has found them."""
    listing = checkpoints.categories.get(corpus=wildcards.corpus).output[0]
    return json.loads(Path(listing).read_text())


def tables(study, *names):
    """Each named table of a study, as CSV and as Markdown."""
    folder = "results/{corpus}/" + study
    return [f"{folder}/{name}.{kind}" for name in names for kind in ("csv", "md")]
