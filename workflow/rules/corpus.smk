from wordsmooth.checksum import file_checksum
from wordsmooth.corpora.sources import CORPUS_SOURCES
from wordsmooth.wiring.inputs import corpus_paths

SPLIT = seeded({"background_share": config["background_share"]})


rule builtin_corpus:
    input:
        lambda w: corpus_paths(config, w.corpus),
    output:
        table=CACHE + "/corpus.parquet",
        checksums=CACHE + "/checksums.json",
    log:
        LOGS + "/builtin_corpus/job.log",
    benchmark:
        LOGS + "/builtin_corpus/job.tsv"
    wildcard_constraints:
        corpus=one_of(CORPUS_SOURCES),
    resources:
        **needs(),
    params:
        code=code_of("builtin_corpus"),
        options=lambda w: options(name=w.corpus, split=SPLIT),
    shell:
        "{STAGE} builtin_corpus {params.options} --files {input:q} --out {output.table:q}"
        " --checksums {output.checksums:q} 2> {log:q}"


rule own_corpus:
    input:
        lambda w: ancient(corpus_paths(config, w.corpus)),
    output:
        table=CACHE + "/corpus.parquet",
        checksums=CACHE + "/checksums.json",
    log:
        LOGS + "/own_corpus/job.log",
    benchmark:
        LOGS + "/own_corpus/job.tsv"
    wildcard_constraints:
        corpus=one_of(config["corpora"]),
    resources:
        **needs(megabytes=120, minutes=0.2),
    params:
        code=code_of("own_corpus"),
        # Snakemake compares file times first, so it misses a file swapped for an older one.
        content=lambda w: file_checksum(*corpus_paths(config, w.corpus)),
        options=lambda w: options(
            corpus={k: v for k, v in config["corpora"][w.corpus].items() if k != "tagger"},
            split=SPLIT,
        ),
    shell:
        "{STAGE} own_corpus {params.options} --out {output.table:q}"
        " --checksums {output.checksums:q} 2> {log:q}"


checkpoint categories:
    input:
        CACHE + "/corpus.parquet",
    output:
        CACHE + "/categories.json",
    log:
        LOGS + "/categories/job.log",
    benchmark:
        LOGS + "/categories/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("categories"),
    shell:
        "{STAGE} categories --corpus {input:q} --out {output:q} 2> {log:q}"


# It goes first, so that a corpus too small to study is refused before any long job.
rule folds:
    input:
        CACHE + "/corpus.parquet",
    output:
        CACHE + "/folds.npz",
    log:
        LOGS + "/folds/job.log",
    benchmark:
        LOGS + "/folds/job.tsv"
    priority: 2
    resources:
        **needs(megabytes=40, minutes=0.05),
    params:
        code=code_of("folds"),
        options=lambda w: options(count=config["folds"], seed=config["seed"]),
    shell:
        "{STAGE} folds {params.options} --corpus {input:q} --out {output:q} 2> {log:q}"
