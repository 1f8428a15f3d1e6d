"""All three studies and the report, from the real workflow on a tiny corpus."""

import hashlib
import re
import shutil
from importlib.metadata import version

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from made_up import LABELS, planted_corpus
from project import Project, default_config
from wordsmooth.files.checksum import file_checksum
from wordsmooth.files.records import read_json
from wordsmooth.publication.findings import Findings, score
from wordsmooth.publication.typesetting import article_source, typeset
from wordsmooth.reporting.tables import read_table
from wordsmooth.studies.provenance import RunDescription
from wordsmooth.studies.smoothing.specifications.draws import INVALID

HOSTILE = "<img src=x onerror=alert(1)>.$a_$"


def text_of(pdf):
    pages = " ".join(page.extract_text() for page in PdfReader(pdf).pages)
    return " ".join(re.sub(r"\s?\xad\s*", "", pages).split())


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("report") / "clone")
    labels = [*LABELS[:2], HOSTILE, HOSTILE + "b"]
    project.write_corpus(zip(*planted_corpus(labels=labels), strict=True))
    project.configure(
        studies={"word2vec": ["tiny"], "sensitivity": ["tiny"], "learning_curves": ["tiny"]},
        full={study: [] for study in ("smoothing", "sensitivity", "word2vec", "learning_curves")},
        full_seeds=1,
        specifications={
            "full_vectors": 2,
            "clusters": 2,
            "choices": {"size": [10], "epochs": [30]},
        },
        planted={"backgrounds": [1, 0.3], "spellings": 2},
        underfit={"costs": [0.01, 100], "theta": [0.65]},
        smoothing={"controls": ["shuffled", "pairs_only", "pretrained"]},
        sensitivity=dict.fromkeys(default_config()["sensitivity"]),
        word2vec={
            "grid": {"sizes": [2, 4], "sets": 2, "pairs": 3},
            "vectors": {"size": 10, "epochs": 30},
            "sensitivity": dict.fromkeys(default_config()["word2vec"]["sensitivity"])
            | {"own": {"scope": "set"}, "given": {"use_pretrained": True}},
        },
        comparison={"topic_counts": [4, 8], "hidden_topics": None},
    )
    project.run("article")
    return project


def test_the_report_opens_with_the_verdicts_and_escapes_the_corpus(study):
    page = (study.path / "results/report.html").read_text()
    assert len(re.findall('class="verdict ', page.partition('id="smoothing"')[0])) == 14
    assert page.index("central claim does not carry over") < page.index('class="verdict ')
    assert "on tiny (stand-in)" in page
    assert "<img src=x" not in page
    assert "&lt;img src=x onerror=alert(1)&gt;.$a_$" in page
    assert hashlib.sha256((study.path / "tiny corpus.csv").read_bytes()).hexdigest() in page
    assert not re.search(r">(p_)?leaky</t[dh]>", page)
    assert 'leaky <span class="invalid">' in page


def test_the_second_study_and_the_curves_score_well_above_chance(study):
    techniques = study.table("word2vec/techniques")
    assert len(techniques) == 6
    assert techniques.accuracy.min() > 0.5
    assert techniques.paper.isna().all()
    assert list(study.table("word2vec/same_topic")["size"]) == [2] * 6
    curves = study.table("learning_curves/curves").pivot(
        index="labelled_texts", columns="variant", values="macro_f"
    )
    assert list(curves.index) == [100, 192]
    # At full size, the curves repeat the smoothing study on the same folds.
    summary = study.table("smoothing/summary").set_index("variant").macro_f
    for variant in ("none", "paper", "pooled"):
        assert curves[variant][192] == summary[variant]
    assert curves.background_labels[100] > curves.none[100]


def test_the_controls_tell_planted_clusters_from_shuffled_ones(study):
    controls = study.table("smoothing/controls").set_index("control")
    assert list(controls.index) == ["shuffled", "pairs_only", "pretrained"]
    assert (controls.replaced > 0).all()
    assert controls.replaced["pairs_only"] < controls.replaced["shuffled"]
    assert controls.paper["shuffled"] == study.table("smoothing/summary").macro_f[1]


def test_the_positive_control_finds_the_planted_spellings_given_enough_text(study):
    table = study.table("smoothing/planted")
    small, whole = (rows.set_index("method") for _, rows in table.groupby("background"))
    assert whole.background.iloc[0] == study.table("smoothing/corpus").background.sum()
    # The true merging undoes the planting, and so scores as the corpus itself does.
    assert whole.macro_f["oracle"] == pytest.approx(study.table("smoothing/summary").macro_f[0])
    assert whole.gain["oracle"] > 0
    assert whole.recovered["oracle"] == whole.covered["oracle"] == 1
    assert 1 > whole.covered["paper"] > small.covered["paper"]


def test_the_underfit_is_mapped_and_the_pairs_are_described(study):
    table = study.table("smoothing/underfit")
    assert list(zip(table.cost, table.clusters, strict=True)) == [
        (cost, clusters) for cost in (0.01, 100) for clusters in ("paper", "shuffled")
    ]
    assert table.baseline[0] == table.baseline[1] != table.baseline[2]
    assert list(table.gain) == pytest.approx(list(table.macro_f - table.baseline), abs=1e-5)
    assert (table.features < table.baseline_features).all()
    assert list(table.fixed_gamma.notna()) == [True, False] * 2
    pairs = study.table("smoothing/pairs").set_index("method")
    assert 2 * pairs.pairs["paper"] == study.table("smoothing/clusters").words.sum()


def test_every_override_of_the_vectors_and_every_other_method_is_scored(study):
    overrides = study.table("word2vec/sensitivity").set_index("override")
    assert list(overrides.index) == ["default", "own", "given"]
    assert overrides.combined["default"] == study.table("word2vec/techniques").accuracy[4]
    assert overrides.tfidf.nunique() == 1 < overrides.w2v_sum.nunique()
    assert overrides.validation.between(0.4, 1).all()
    methods = study.table("comparison/summary").set_index("method")
    assert len(methods) == 10
    assert methods.accuracy.min() > 0.6
    assert list(methods.index[methods.features_use_labels]) == [
        "paper",
        "distributional",
        "hidden_topics",
        "multi_granularity",
    ]
    gap = methods.macro_f["classifier"] - methods.macro_f["all_words"]
    assert methods.over_all_words["classifier"] == pytest.approx(gap, abs=1e-5)


def test_the_specification_curve_has_every_choice_and_keeps_invalid_protocols_apart(study):
    table = study.table("smoothing/specifications")
    valid = table[table.valid]
    assert len(valid) == 12
    assert set(default_config()["specifications"]["choices"]) < set(table)
    assert list(table.gain) == pytest.approx(list(table.macro_f - table.baseline), abs=1e-5)
    assert valid.faithful.sum() >= 6 and set(valid.kernel) == {"linear", "rbf"}
    assert set(valid.k[valid.faithful]) == {1}
    assert set(valid.tokens) == {"words"}
    assert set(valid.scheme[valid.table == "per_category"]) == {"one_against_rest"}
    assert set(table.protocol[~table.valid]) == set(INVALID)
    tuned, summary = table.set_index("protocol"), study.table("smoothing/summary")
    assert tuned.baseline["best_on_test"] == summary.macro_f[0]
    assert tuned.macro_f["best_on_test"] == summary.macro_f_best_on_test[1]


def test_one_file_and_one_entry_give_a_method_its_tables_plots_and_tests(study, tmp_path):
    extended = study.copy(tmp_path / "extended")
    for name in ("word2vec", "curves"):
        extended.add_naive_bayes(name)
    assert "post_vectors" not in extended.run()
    tested = extended.table("word2vec/summary").query("technique == 'naive_bayes'").iloc[0]
    assert tested.against == "tfidf"
    assert tested.low < tested.difference < tested.high
    for table in ("learning_curves/curves", "comparison/summary"):
        rows = extended.table(table)
        assert rows.gain_low[rows.iloc[:, 0] == "naive_bayes"].notna().sum() > 0
    for figure in ("word2vec/different_topics", "learning_curves/curves"):
        assert "naive_bayes: " in (extended.path / f"results/tiny/{figure}.svg").read_text()


def test_the_article_tells_this_runs_results_and_keeps_a_label_as_text(study):
    text, summary = text_of(study.path / "results/article.pdf"), study.table("smoothing/summary")
    assert "rests on small stand-ins or on your own data" in text
    assert f"No smoothing {score(summary.macro_f[0])}" in text
    assert "raises macro-F does not carry over" in text
    assert HOSTILE in text
    assert not re.search(r"\bnan\b|[{}]|#\"", text.replace("{home}", ""))


def test_the_articles_wording_follows_the_verdict(study, tmp_path):
    results = shutil.copytree(study.path / "results", tmp_path / "results")
    claims, summary = read_table(results / "claims.csv"), study.table("smoothing/summary")
    claims.loc[claims.number == 2, "finding"] = "reproduces"
    claims.loc[0, "papers_figure"] = '#panic("a") \\" ] *$'
    summary.loc[1, ["gain", "gain_low", "gain_high"]] = 0.07, 0.05, 0.09
    claims.to_csv(results / "claims.csv", index=False)
    summary.to_csv(results / "tiny/smoothing/summary.csv", index=False)
    run, found = read_json(results / "manifest.json"), Findings.in_folder(results)
    source = article_source(
        found, RunDescription(False, run["corpora"], run["seeds"], run["config"])
    )
    (tmp_path / "a.pdf").write_bytes(typeset(source, found))
    text = text_of(tmp_path / "a.pdf")
    assert "raises macro-F reproduces" in text
    assert "+.070*" in text
    assert '#panic("a")' in text


def test_the_manifest_has_the_checksum_of_every_input_and_output(study):
    results = study.path / "results"
    manifest = read_json(results / "manifest.json")
    assert manifest["commit"] is None  # this copy is no clone
    assert list(manifest["inputs"].values()) == [file_checksum(study.path / "tiny corpus.csv")]
    files = [f for f in [*results.glob("*.*"), *results.glob("tiny/*/*")] if f.suffix != ".json"]
    assert manifest["outputs"] == {str(f.relative_to(results)): file_checksum(f) for f in files}
    assert manifest["config"]["smoothing"]["theta"] == [0.65]
    assert manifest["packages"]["gensim"] == version("gensim")
    assert manifest["run_seconds"] > 0 < manifest["job_seconds"]


def test_every_table_is_written_as_latex_and_every_figure_as_pdf(study):
    results = study.path / "results"
    assert {f.with_suffix(".tex") for f in results.glob("tiny/*/*.csv")} == set(
        results.glob("tiny/*/*.tex")
    )
    assert r"TCP/IP \& C++" in (results / "tiny/smoothing/f_scores.tex").read_text()
    assert len(list(results.glob("tiny/*/*.pdf"))) == 7


def test_the_reference_target_replaces_the_copy_and_computes_nothing_again(study, tmp_path):
    study = study.copy(tmp_path / "copy")
    reference = study.path / "results/reference"
    reference.mkdir()
    (reference / "stale.csv").touch()
    assert study.run("reference") == {"report": 1, "typeset": 1, "manifest": 1}  # now a full run
    assert "small stand-ins" not in text_of(reference / "article.pdf")
    assert sorted(path.name for path in reference.iterdir()) == [
        "article.pdf",
        "claim_readings.csv",
        "claim_readings.md",
        "claims.csv",
        "claims.md",
        "manifest.json",
        "report.html",
        "tiny",
    ]
    assert (reference / "tiny/smoothing/summary.csv").read_text() == study.tables()[
        "smoothing/summary"
    ]


@pytest.mark.system
@pytest.mark.parametrize("width", [375, 1280])
def test_in_a_browser_the_page_fits_and_needs_no_other_file(study, width):
    address = (study.path / "results/report.html").as_uri()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": width, "height": 800})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        for summary in page.locator("summary").all():
            summary.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 7
        assert page.get_by_role("cell", name=HOSTILE, exact=True).first.is_visible()
        assert requests == [address]
