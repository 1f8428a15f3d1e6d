# Read and check the config before any rule is defined.
from wordsmooth.errors import InputError
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import check_config
from wordsmooth.wiring.locks import claim_folder, explain_lock
from wordsmooth.wiring.machine import fit_to_machine


configfile: ROOT / "config.yaml"


# A study's own folder, as `wordsmooth study` makes, overrides the defaults.
if Path("config.yaml").is_file() and not Path("config.yaml").samefile(ROOT / "config.yaml"):

    configfile: "config.yaml"


config["mirror"] = os.environ.get("WORDSMOOTH_MIRROR") or config["mirror"]
try:
    check_config(config, ROOT / "workflow" / "schemas" / "config.schema.yaml")
except InputError as error:
    sys.exit(str(error))
config["benchmark"]["folder"] = os.environ.get("WORDSMOOTH_SETS") or config["benchmark"]["folder"]
explain_lock()
fit_to_machine(workflow)


wildcard_constraints:
    **paths.WILDCARDS,


onstart:
    claim_folder()


onsuccess:
    print(f"The results are in {Path('results').resolve()}", file=sys.stderr)
