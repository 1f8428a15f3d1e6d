from wordsmooth.wiring.setups import CLUSTERED_VARIANTS


rule scores:
    input:
        tokens=CACHE + "/tokens.parquet",
        folds=CACHE + "/folds.npz",
        clusters=lambda w: expand(
            CACHE + "/smoothing/{setup}/clusters/{theta}.json",
            corpus=w.corpus,
            setup=owner(config, w.setup, "clusters"),
            theta=w.theta,
        ),
    output:
        [
            CACHE + "/smoothing/{setup}/scores/{theta}_{l}/" + variant + ".npz"
            for variant in CLUSTERED_VARIANTS
        ],
    log:
        LOGS + "/scores/{setup}_{theta}_{l}.log",
    benchmark:
        LOGS + "/scores/{setup}_{theta}_{l}.tsv"
    resources:
        **needs(megabytes=60, minutes=4),
    params:
        code=code_of("scores"),
        options=lambda w: options(
            theta=float(w.theta), l=float(w.l), svm=seeded(SETUPS[w.setup]["svm"])
        ),
    shell:
        "{STAGE} scores {params.options} --tokens {input.tokens:q} --folds {input.folds:q}"
        " --clusters {input.clusters:q} --out {output:q} 2> {log:q}"


use rule scores as pooled_scores with:
    input:
        tokens=CACHE + "/tokens.parquet",
        folds=CACHE + "/folds.npz",
        clusters=CACHE + "/pooled/clusters/{theta}.json",
    output:
        CACHE + "/pooled/scores/{theta}/pooled.npz",
    log:
        LOGS + "/pooled_scores/{theta}.log",
    benchmark:
        LOGS + "/pooled_scores/{theta}.tsv"
    params:
        code=code_of("scores"),
        options=lambda w: options(theta=float(w.theta), l=None, svm=seeded(SMOOTHING["svm"])),


use rule scores as unsmoothed_scores with:
    input:
        tokens=CACHE + "/tokens.parquet",
        folds=CACHE + "/folds.npz",
        clusters=[],
    output:
        CACHE + "/smoothing/{setup}/scores/none.npz",
    log:
        LOGS + "/unsmoothed_scores/{setup}.log",
    benchmark:
        LOGS + "/unsmoothed_scores/{setup}.tsv"
    params:
        code=code_of("scores"),
        options=lambda w: options(theta=None, l=None, svm=seeded(SETUPS[w.setup]["svm"])),
