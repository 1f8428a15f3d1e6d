from wordsmooth.corpora.sources import WHOLE_TEXTS
from wordsmooth.wiring.setups import grid_paths, sensitivity_paths

FOCUS = {name: float(value) for name, value in SMOOTHING["focus"].items()}


rule inventory_tables:
    input:
        corpus=CACHE + "/corpus.parquet",
        tokens=CACHE + "/tokens.parquet",
        clusters=CACHE + f"/smoothing/default/clusters/{FOCUS['theta']}.json",
    output:
        tables("smoothing", "corpus", "clusters", "cluster_examples"),
    log:
        LOGS + "/inventory_tables/job.log",
    benchmark:
        LOGS + "/inventory_tables/job.tsv"
    resources:
        **needs(megabytes=20, minutes=0.05),
    params:
        code=code_of("inventory_tables"),
        options=lambda w: options(**FOCUS),
    shell:
        "{STAGE} inventory_tables {params.options} --corpus {input.corpus:q}"
        " --tokens {input.tokens:q} --clusters {input.clusters:q}"
        " --out results/{wildcards.corpus}/smoothing 2> {log:q}"


rule score_tables:
    input:
        scores=lambda w: grid_paths(config, w.corpus),
        folds=CACHE + "/folds.npz",
    output:
        tables("smoothing", "summary", "f_scores", "grid", "theta"),
    log:
        LOGS + "/score_tables/job.log",
    benchmark:
        LOGS + "/score_tables/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("score_tables"),
    shell:
        "{STAGE} score_tables --scores {input.scores:q} --folds {input.folds:q}"
        " --out results/{wildcards.corpus}/smoothing 2> {log:q}"


rule theta_plot:
    input:
        "results/{corpus}/smoothing/theta.csv",
    output:
        multiext("results/{corpus}/smoothing/theta", ".png", ".svg"),
    log:
        LOGS + "/theta_plot/job.log",
    benchmark:
        LOGS + "/theta_plot/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("theta_plot"),
        options=lambda w: options(corpus=w.corpus),
    shell:
        "{STAGE} theta_plot {params.options} --table {input:q} --out {output[0]:q} 2> {log:q}"


rule sensitivity_table:
    input:
        scores=lambda w: flatten(list(sensitivity_paths(config, w.corpus).values())),
        folds=CACHE + "/folds.npz",
    output:
        tables("smoothing", "sensitivity"),
    log:
        LOGS + "/sensitivity_table/job.log",
    benchmark:
        LOGS + "/sensitivity_table/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("sensitivity_table"),
        options=lambda w: options(scores=sensitivity_paths(config, w.corpus), **FOCUS),
    shell:
        "{STAGE} sensitivity_table {params.options} --folds {input.folds:q}"
        " --out {output[0]:q} 2> {log:q}"


rule overlap:
    input:
        short=CACHE + "/corpus.parquet",
        whole=lambda w: CACHE.format(corpus=WHOLE_TEXTS[w.corpus]) + "/corpus.parquet",
        tagger=lambda w: tagger_paths(config, w.corpus),
    output:
        CACHE + "/overlap/{repeat}.json",
    log:
        LOGS + "/overlap/{repeat}.log",
    benchmark:
        LOGS + "/overlap/{repeat}.tsv"
    resources:
        **needs(),
    params:
        code=code_of("overlap"),
        options=lambda w: options(
            tagger=tagger_of(config, w.corpus),
            settings=seeded(
                {"sample_size": config["overlap"]["sample_size"], "repeat": int(w.repeat)}
            ),
        ),
    shell:
        "{STAGE} overlap {params.options} --short {input.short:q} --whole {input.whole:q}"
        " --out {output:q} 2> {log:q}"


rule overlap_table:
    input:
        [CACHE + f"/overlap/{n}.json" for n in range(config["overlap"]["repeats"])],
    output:
        tables("smoothing", "noun_overlap"),
    log:
        LOGS + "/overlap_table/job.log",
    benchmark:
        LOGS + "/overlap_table/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("overlap_table"),
    shell:
        "{STAGE} overlap_table --repeats {input:q} --out {output[0]:q} 2> {log:q}"
