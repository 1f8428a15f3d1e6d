from wordsmooth.wiring.benchmark_sets import SET_NAME, benchmark_sets

BENCHMARK = config["benchmark"]
SET = "results/cache/benchmark/{set}"
BENCHMARK_LOGS = "results/logs/benchmark"


def contender(model):
    """Only the settings that this model reads, so that the others rerun nothing."""
    return seeded(
        {
            "encoder": BENCHMARK["encoder"] if model in ("minilm_lr", "wordsmooth_encoder") else "",
            "autotune_seconds": BENCHMARK["autotune_seconds"] if model == "fasttext" else 0,
        }
    )


def benchmark_stage(wildcards):
    return "benchmark_ours" if wildcards.model.startswith("wordsmooth") else "benchmark_peer"


wildcard_constraints:
    set=SET_NAME,


rule benchmark_set:
    input:
        lambda w: benchmark_sets(config)[w.set],
    output:
        SET + "/set.npz",
    log:
        BENCHMARK_LOGS + "/benchmark_set/{set}.log",
    benchmark:
        BENCHMARK_LOGS + "/benchmark_set/{set}.tsv"
    priority: 2
    resources:
        **needs(megabytes=100, minutes=0.1),
    params:
        code=code_of("benchmark_set"),
    shell:
        "{STAGE} benchmark_set --files {input:q} --out {output:q} 2> {log:q}"


rule benchmark_run:
    input:
        SET + "/set.npz",
    output:
        SET + "/{model}.npz",
    log:
        BENCHMARK_LOGS + "/benchmark_run/{set}_{model}.log",
    benchmark:
        BENCHMARK_LOGS + "/benchmark_run/{set}_{model}.tsv"
    wildcard_constraints:
        model=one_of(BENCHMARK["models"]),
    resources:
        **needs(megabytes=500, minutes=3),
    params:
        stage=benchmark_stage,
        # On one thread fastText initialises only part of its weights. This has glibc zero the rest.
        environment=lambda w: "MALLOC_PERTURB_=255" if w.model == "fasttext" else "",
        code=lambda w: code_of(benchmark_stage(w)),
        options=lambda w: options(model=w.model, settings=contender(w.model)),
    shell:
        "{params.environment} {STAGE} {params.stage} {params.options} --data {input:q}"
        " --out {output:q} 2> {log:q}"


rule benchmark_unseen:
    input:
        SET + "/set.npz",
    output:
        SET + "/unseen.json",
    log:
        BENCHMARK_LOGS + "/benchmark_unseen/{set}.log",
    benchmark:
        BENCHMARK_LOGS + "/benchmark_unseen/{set}.tsv"
    resources:
        **needs(megabytes=200, minutes=0.5),
    params:
        code=code_of("benchmark_unseen"),
        options=lambda w: options(settings=contender("wordsmooth")),
    shell:
        "{STAGE} benchmark_unseen {params.options} --data {input:q} --out {output:q} 2> {log:q}"


rule benchmark_tables:
    input:
        runs=lambda w: expand(
            SET + "/{model}.npz", set=list(benchmark_sets(config)), model=BENCHMARK["models"]
        ),
        unseen=lambda w: expand(SET + "/unseen.json", set=list(benchmark_sets(config))),
    output:
        expand(
            "results/benchmark/{name}.{kind}",
            name=["scores", "means", "gains", "ablation", "unseen_class"],
            kind=["csv", "md"],
        ),
    log:
        BENCHMARK_LOGS + "/benchmark_tables/job.log",
    benchmark:
        BENCHMARK_LOGS + "/benchmark_tables/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("benchmark_tables"),
        options=lambda w: options(
            with_unlabelled=[n for n, files in benchmark_sets(config).items() if len(files) == 3],
            seed=config["seed"],
        ),
    shell:
        "{STAGE} benchmark_tables {params.options} --runs {input.runs:q} --unseen {input.unseen:q}"
        " --out results/benchmark 2> {log:q}"


rule benchmark_plot:
    input:
        "results/benchmark/means.csv",
    output:
        multiext("results/benchmark/means", ".png", ".svg"),
    log:
        BENCHMARK_LOGS + "/benchmark_plot/job.log",
    benchmark:
        BENCHMARK_LOGS + "/benchmark_plot/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("benchmark_plot"),
    shell:
        "{STAGE} benchmark_plot --table {input:q} 2> {log:q}"
