# The figures, and the verdicts and the page over whichever run was asked for.
from wordsmooth.wiring import paths
from wordsmooth.wiring.captions import reported
from wordsmooth.wiring.inputs import tagger_of
from wordsmooth.wiring.code import workflow_root
from wordsmooth.wiring.progress import read_rows
from wordsmooth.wiring.stages import needs
from wordsmooth.wiring.stages import CONDA_ENVIRONMENT, stage
from wordsmooth.wiring.targets import all_corpora, corpora_by_study, is_full, result_files, seeds


def full_run():
    return is_full(workflow, rules)


def checksum_files(wildcards):
    files = expand(paths.CHECKSUMS, corpus=all_corpora(config, full_run()))
    studies = corpora_by_study(config, full_run())
    tagged = [corpus for study in studies if study != "word2vec" for corpus in studies[study]]
    if any(tagger_of(config, corpus) == paths.TAGGER for corpus in tagged):
        files.append(paths.TAGGER_CHECKSUM)
    return files


def reference_verdicts():
    """The first row of each claim in the committed results of the full run."""
    rows = [] if full_run() else read_rows(workflow_root() / paths.REFERENCE / "claims.csv")
    shown = ("verdict", "size", "corpus")
    return {row["number"]: {key: row.get(key, "") for key in shown} for row in reversed(rows)}


def report_options(wildcards):
    return dict(
        corpora=corpora_by_study(config, full_run()),
        seeds=seeds(config, full_run()),
        reference=reference_verdicts(),
        # The mirror changes no result, and its path is of no use to a colleague.
        config={key: value for key, value in config.items() if key != "mirror"},
    )


def drawing(figure):
    home, _, function = figure.drawn_by.rpartition(".")
    return stage(
        "studies.stages.figure",
        lambda w: dict(module=home, function=function, wildcards=dict(w)),
        also=lambda w: [home],
    )


for figure in paths.FIGURES:
    (drawn_name,) = figure.names
    under = "{corpus}" if "{corpus}" in figure.folder else "benchmark"

    rule:
        """Draw one figure from its table."""
        name:
            f"{drawn_name}_plot"
        input:
            table=figure.table(drawn_name),
        output:
            out=reported(figure)[drawn_name],
        log:
            paths.log(f"{drawn_name}_plot", under=under),
        benchmark:
            paths.timing(f"{drawn_name}_plot", under=under)
        localrule: True
        conda:
            CONDA_ENVIRONMENT
        resources:
            **needs(),
        params:
            **drawing(figure),
        shell:
            "{params.command} 2> {log:q}"


rule claims:
    """Judge both papers' claims."""
    input:
        tables=lambda w: [f for f in result_files(config, full_run()) if f.endswith(".csv")],
    output:
        **reported(paths.CLAIMS),
    log:
        paths.log("claims", under="report"),
    benchmark:
        paths.timing("claims", under="report")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage("studies.stages.claims", lambda w: dict(corpora=all_corpora(config, full_run()))),
    shell:
        "{params.command} 2> {log:q}"


rule report:
    """Write one self-contained page over all results."""
    input:
        results=lambda w: result_files(config, full_run()) + paths.CLAIMS.files,
        checksums=checksum_files,
    output:
        out=paths.REPORT,
    log:
        paths.log("report", under="report"),
    benchmark:
        paths.timing("report", under="report")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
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


rule latex:
    """Write one final table as LaTeX."""
    input:
        table=paths.ANY_TABLE + ".csv",
        twin=paths.ANY_TABLE + ".md",
    output:
        out=paths.ANY_TABLE + ".tex",
    log:
        paths.log("latex", "{table}", under="report"),
    benchmark:
        paths.timing("latex", "{table}", under="report")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage("studies.stages.latex"),
    shell:
        "{params.command} 2> {log:q}"


# It has no output: a tracked file that a rule makes would make a fresh clone look finished.
rule reference:
    """Copy the full run's final tables, figures and report to results/reference."""
    input:
        files=result_files(config, full=True) + paths.CLAIMS.files + [paths.REPORT],
    localrule: True
    resources:
        **needs(),
    params:
        **stage("studies.stages.reference", lambda w: dict(out=paths.REFERENCE)),
    shell:
        "{params.command}"
