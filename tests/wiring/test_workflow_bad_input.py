from made_up import LABELS, planted_corpus


def test_a_mistyped_key_stops_the_run_before_any_job(project):
    project.configure(smoothing={"thetas": [0.5], "sigma": -1})
    result = project.snakemake()
    assert result.returncode != 0
    assert "smoothing.thetas: unknown key; did you mean theta?" in result.stdout
    assert "smoothing.sigma: -1 is less than" in result.stdout
    assert "Traceback" not in result.stdout
    assert not (project.path / "results").exists()


def test_a_corpus_below_the_minimum_is_refused_with_the_reason(project):
    project.write_corpus(zip(*planted_corpus(per_category=6), strict=True))
    result = project.snakemake()
    assert result.returncode != 0
    assert "5 folds need two categories with at least 5 distinct texts" in result.stdout
    assert not (project.path / "results/tiny/smoothing/summary.csv").exists()


def test_small_categories_are_named_and_copies_leave_the_background(project):
    texts, labels = planted_corpus(labels=LABELS[:2])
    parts = ["background", "evaluation"] * (len(texts) // 2)
    rows = [*zip(texts, labels, parts, strict=True), (texts[1].upper(), labels[1], "background")]
    rows += [(f"kettle q{n}", "kitchen", "background") for n in range(20)]  # one frequent word
    rows += [(f"kettle r{n}", "kitchen", "evaluation") for n in range(3)]
    project.write_corpus(rows, header=("text", "label", "part"))
    project.run()
    clusters, scores, sizes = (
        project.table(f"smoothing/{name}").set_index("category")
        for name in ("clusters", "f_scores", "corpus")
    )
    assert clusters.note["kitchen"] == "unsmoothed: too small for word2vec"
    page = (project.path / "results/report.html").read_text()
    assert "<p>kitchen: unsmoothed: too small for word2vec.</p>" in page
    assert scores.note["kitchen"].startswith("untestable")
    assert scores.p_paper[:-1].isna().to_dict() == dict.fromkeys(LABELS[:2], False) | {
        "kitchen": True
    }
    assert sizes.copies_dropped.to_dict() == {LABELS[0]: 1, LABELS[1]: 0, "kitchen": 0}
