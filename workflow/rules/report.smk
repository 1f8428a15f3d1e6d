# The verdicts and the page. There is one of each, over whichever run was asked for.
from wordsmooth.wiring import paths
from wordsmooth.wiring.inputs import tagger_of
from wordsmooth.wiring.resources import needs
from wordsmooth.wiring.stages import stage
from wordsmooth.wiring.targets import all_corpora, corpora_by_study, result_files


def is_full():
    """Only the process that was given the targets knows, so the rules that ask are local."""
    return bool({"full", "reference"} & set(workflow.dag_settings.targets))


def checksum_files(wildcards):
    files = expand(paths.CHECKSUMS, corpus=all_corpora(config, is_full()))
    studies = corpora_by_study(config, is_full())
    tagged = [corpus for study in studies if study != "word2vec" for corpus in studies[study]]
    if any(tagger_of(config, corpus) == paths.TAGGER for corpus in tagged):
        files.append(paths.TAGGER_CHECKSUM)
    return files


def report_options(wildcards):
    # The mirror changes no result, and its path is of no use to a colleague.
    shown = {key: value for key, value in config.items() if key != "mirror"}
    return dict(corpora=corpora_by_study(config, is_full()), config=shown)


rule claims:
    """Judge both papers' claims."""
    input:
        tables=lambda w: [f for f in result_files(config, is_full()) if f.endswith(".csv")],
    output:
        out=paths.CLAIMS.files,
    log:
        paths.log("claims", under="report"),
    benchmark:
        paths.timing("claims", under="report")
    localrule: True
    resources:
        **needs(),
    params:
        **stage("studies.stages.claims", lambda w: dict(corpora=all_corpora(config, is_full()))),
    shell:
        "{params.command} 2> {log:q}"


rule report:
    """Write one self-contained page over all results."""
    input:
        lambda w: result_files(config, is_full()),
        paths.CLAIMS.files,
        checksums=checksum_files,
    output:
        out=paths.REPORT,
    log:
        paths.log("report", under="report"),
    benchmark:
        paths.timing("report", under="report")
    localrule: True
    resources:
        **needs(),
    params:
        **stage(
            "studies.stages.report",
            report_options,
            also=lambda w: ["reporting/*.html", "studies/**/*.html"],
        ),
    shell:
        "{params.command} 2> {log:q}"


# It has no output: a tracked file that a rule makes would make a fresh clone look finished.
rule reference:
    """Copy the full run's final tables and figures to results/reference."""
    input:
        files=result_files(config, full=True) + paths.CLAIMS.files,
    localrule: True
    resources:
        **needs(),
    params:
        **stage("studies.stages.reference", lambda w: dict(out=paths.REFERENCE)),
    shell:
        "{params.command}"
