from wordsmooth.wiring.code import PACKAGE
from wordsmooth.wiring.targets import all_corpora, corpora_by_study, result_files


def is_full():
    """There is one report, over whichever run was asked for. So its rules are local."""
    return bool({"full", "reference"} & set(workflow.dag_settings.targets))


def checksum_files(wildcards):
    files = expand(CACHE + "/checksums.json", corpus=all_corpora(config, is_full()))
    studies = corpora_by_study(config, is_full())
    tagged = [corpus for study in studies if study != "word2vec" for corpus in studies[study]]
    if any(tagger_of(config, corpus) == TAGGER_FOLDER for corpus in tagged):
        files.append(rules.tagger_checksum.output[0])
    return files


rule claims:
    input:
        lambda w: [file for file in result_files(config, is_full()) if file.endswith(".csv")],
    output:
        multiext("results/claims", ".csv", ".md"),
    log:
        "results/logs/report/claims/job.log",
    benchmark:
        "results/logs/report/claims/job.tsv"
    localrule: True
    resources:
        **needs(),
    params:
        code=code_of("claims"),
        options=lambda w: options(corpora=all_corpora(config, is_full())),
    shell:
        "{STAGE} claims {params.options} --tables {input:q} --out {output[0]:q} 2> {log:q}"


rule report:
    input:
        results=lambda w: result_files(config, is_full()),
        claims=rules.claims.output,
        checksums=checksum_files,
    output:
        "results/report.html",
    log:
        "results/logs/report/report/job.log",
    benchmark:
        "results/logs/report/report/job.tsv"
    localrule: True
    resources:
        **needs(),
    params:
        code=code_of("report"),
        templates=[file_checksum(f) for f in sorted(PACKAGE.glob("reporting/templates/*.html"))],
        options=lambda w: options(
            corpora=corpora_by_study(config, is_full()),
            # The mirror changes no result, and its path is of no use to a colleague.
            config={key: value for key, value in config.items() if key != "mirror"},
        ),
    shell:
        "{STAGE} report {params.options} --checksums {input.checksums:q} --out {output:q}"
        " 2> {log:q}"


# It has no output: a tracked file that a rule makes would make a fresh clone look finished.
rule reference:
    """Copy the full run's final tables and figures to results/reference."""
    input:
        result_files(config, full=True),
        rules.claims.output,
    localrule: True
    resources:
        **needs(),
    shell:
        "{STAGE} reference --files {input:q} --out results/reference"
