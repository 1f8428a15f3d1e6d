from wordsmooth.wiring.code import package_code

SCALING = CACHE + "/scaling/{share}"
POINTS = [
    (SCALING + "/{task}").format(corpus=curve["corpus"], share=float(share), task=curve["task"])
    for curve in config["scaling"]
    for share in sorted(curve["shares"])
]


wildcard_constraints:
    share=r"[\d.e-]+",
    task=r"\w+",


rule scaling_sample:
    input:
        CACHE + "/corpus.parquet",
    output:
        SCALING + "/sample.csv",
        SCALING + "/sample.json",
    log:
        BENCHMARK_LOGS + "/scaling_sample/{corpus}_{share}.log",
    benchmark:
        BENCHMARK_LOGS + "/scaling_sample/{corpus}_{share}.tsv"
    resources:
        **needs(megabytes=20),
    params:
        code=code_of("scaling_sample"),
        options=lambda w: options(corpus=w.corpus, share=float(w.share), seed=config["seed"]),
    shell:
        "{STAGE} scaling_sample {params.options} --table {input:q} --out {output[0]:q} 2> {log:q}"


# It takes every core, so that nothing else runs while the clock does.
rule scaling_run:
    input:
        sample=rules.scaling_sample.output,
        trained=lambda w: (
            (SCALING + "/train").format(corpus=w.corpus, share=1.0) if w.task == "predict" else []
        ),
        tagger=lambda w: tagger_paths(config, w.corpus) if w.task == "study" else [],
    output:
        directory(SCALING + "/{task}"),
    log:
        BENCHMARK_LOGS + "/scaling_run/{corpus}_{task}_{share}.log",
    benchmark:
        BENCHMARK_LOGS + "/scaling_run/{corpus}_{task}_{share}.tsv"
    threads: lambda w: workflow.cores
    resources:
        **needs(megabytes=200, minutes=2),
    params:
        code=lambda w: package_code(),
        options=lambda w: options(
            task=w.task,
            tagger=tagger_of(config, w.corpus) if w.task == "study" else None,
            corpora=list(config["corpora"]) if w.task == "study" else [],
        ),
    shell:
        "{STAGE} scaling_run {params.options} --sample {input.sample[0]:q}"
        " --trained {input.trained:q} --out {output:q} > {log:q} 2>&1"


rule scaling_curves:
    input:
        POINTS,
    output:
        multiext("results/benchmark/scaling", ".csv", ".md", ".png", ".svg"),
    log:
        BENCHMARK_LOGS + "/scaling_curves/job.log",
    benchmark:
        BENCHMARK_LOGS + "/scaling_curves/job.tsv"
    resources:
        **needs(megabytes=0, minutes=0),
    params:
        code=code_of("scaling_curves"),
    shell:
        "{STAGE} scaling_curves --runs {input:q} --out {output[0]:q} 2> {log:q}"
