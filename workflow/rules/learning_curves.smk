# What each variant has learned from the background part.
LEARNED = {
    "none": [],
    "paper": [CACHE + f"/smoothing/default/clusters/{FOCUS['theta']}.json"],
    "pooled": [CACHE + f"/pooled/clusters/{FOCUS['theta']}.json"],
    "added_vectors": [CACHE + "/pooled/vectors.npz"],
    "background_labels": [],
}


rule curve:
    input:
        tokens=CACHE + "/tokens.parquet",
        folds=CACHE + "/folds.npz",
        learned=lambda w: expand(LEARNED[w.variant], corpus=w.corpus),
    output:
        CACHE + "/curves/{variant}.npz",
    log:
        LOGS + "/curve/{variant}.log",
    benchmark:
        LOGS + "/curve/{variant}.tsv"
    wildcard_constraints:
        variant=one_of(LEARNED),
    resources:
        **needs(megabytes=100, minutes=1),
    params:
        code=code_of("curve"),
        options=lambda w: options(
            variant=w.variant,
            l=FOCUS["l"] if w.variant == "paper" else None,
            sizes=config["learning_curves"]["sizes"],
            svm=seeded(SMOOTHING["svm"]),
        ),
    shell:
        "{STAGE} curve {params.options} --tokens {input.tokens:q} --folds {input.folds:q}"
        " --learned {input.learned:q} --out {output:q} 2> {log:q}"


rule classifier_curve:
    input:
        corpus=CACHE + "/corpus.parquet",
        tokens=CACHE + "/tokens.parquet",
        folds=CACHE + "/folds.npz",
    output:
        CACHE + "/curves/classifier.npz",
    log:
        LOGS + "/classifier_curve/job.log",
    benchmark:
        LOGS + "/classifier_curve/job.tsv"
    priority: 1
    threads: threads_for(megabytes_each=20)
    resources:
        **needs(megabytes=200, minutes=3),
    params:
        code=code_of("classifier_curve"),
        options=lambda w: options(sizes=config["learning_curves"]["sizes"], seed=config["seed"]),
    shell:
        "{STAGE} classifier_curve {params.options} --corpus {input.corpus:q}"
        " --tokens {input.tokens:q} --folds {input.folds:q} --jobs {threads} --out {output:q}"
        " 2> {log:q}"


rule curve_table:
    input:
        curves=[CACHE + f"/curves/{variant}.npz" for variant in [*LEARNED, "classifier"]],
        folds=CACHE + "/folds.npz",
    output:
        tables("learning_curves", "curves"),
    log:
        LOGS + "/curve_table/job.log",
    benchmark:
        LOGS + "/curve_table/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("curve_table"),
    shell:
        "{STAGE} curve_table --curves {input.curves:q} --folds {input.folds:q}"
        " --out {output[0]:q} 2> {log:q}"


rule curve_plot:
    input:
        "results/{corpus}/learning_curves/curves.csv",
    output:
        multiext("results/{corpus}/learning_curves/curves", ".png", ".svg"),
    log:
        LOGS + "/curve_plot/job.log",
    benchmark:
        LOGS + "/curve_plot/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("curve_plot"),
        options=lambda w: options(corpus=w.corpus),
    shell:
        "{STAGE} curve_plot {params.options} --table {input:q} 2> {log:q}"
