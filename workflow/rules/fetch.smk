from dataclasses import asdict

from wordsmooth.corpora.sources import SOURCES, TAGGER
from wordsmooth.wiring.inputs import TAGGER_FOLDER, source_path


# Local, because compute nodes often have no internet. No `code`: the checksum fixes the result.
rule fetch:
    output:
        "resources/{name}",
    log:
        "results/logs/fetch/fetch/{name}.log",
    benchmark:
        "results/logs/fetch/fetch/{name}.tsv"
    wildcard_constraints:
        name=one_of(SOURCES),
    localrule: True
    resources:
        **needs(),
    params:
        options=lambda w: options(source=asdict(SOURCES[w.name])),
    shell:
        "{STAGE} fetch {params.options} --out {output:q} 2> {log:q}"


rule tagger:
    input:
        source_path(config, TAGGER),
    output:
        directory(TAGGER_FOLDER),
    log:
        "results/logs/fetch/tagger/job.log",
    benchmark:
        "results/logs/fetch/tagger/job.tsv"
    localrule: True
    resources:
        **needs(),
    shell:
        "{STAGE} tagger --package {input:q} --out {output:q} 2> {log:q}"


rule tagger_checksum:
    input:
        source_path(config, TAGGER),
    output:
        "results/cache/fetch/checksums.json",
    log:
        "results/logs/fetch/tagger_checksum/job.log",
    benchmark:
        "results/logs/fetch/tagger_checksum/job.tsv"
    localrule: True
    resources:
        **needs(),
    shell:
        "{STAGE} checksums --files {input:q} --out {output:q} 2> {log:q}"
