"""Reuters and the real tagger, from the package registries."""

import subprocess
import sys

import pyarrow.parquet as pq
import pytest
import spacy

from project import ROOT
from wordsmooth import WordSmoother
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.nouns import load_tagger, nouns

FILES = ["resources/en_core_web_sm", "results/cache/reuters/corpus.parquet"]


@pytest.fixture(scope="module")
def fetched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    # Downloads that the checkout already has serve as a mirror.
    mirror = ["--config", f"mirror={ROOT / 'resources'}"] if (ROOT / "resources").is_dir() else []
    command = [sys.executable, "-m", "snakemake", *FILES, "-c1", "-s", ROOT / "Snakefile", *mirror]
    subprocess.run(command, cwd=folder, check=True)
    return load_tagger(str(folder / FILES[0])), pq.read_table(folder / FILES[1]).to_pandas()


def test_title_case_does_not_turn_verbs_into_nouns(fetched):
    found = nouns(["The Bank Raised Its Interest Rates", "", "very quickly"], fetched[0])
    assert found == [["bank", "interest", "rates"], [], []]


def test_hyphens_and_latex_are_no_nouns_and_prices_are_no_latex(fetched):
    texts = [
        r"Spin-orbit coupling in $\mathbb{R}^n$ and \emph{heat} - flow",
        "$5 fees and $6 taxes",
    ]
    physics, prices = nouns(texts, fetched[0])
    assert {"coupling", "flow"} <= set(physics) <= {"spin", "orbit", "coupling", "heat", "flow"}
    assert prices == ["fees", "taxes"]


def test_dropping_the_other_rules_changes_no_noun(fetched):
    whole = spacy.load(fetched[0].path, exclude=["parser", "ner", "lemmatizer"])
    texts = [*fetched[1].text[:300], "Someone saw nothing in the banks' figures"]
    assert nouns(texts, fetched[0]) == nouns(texts, whole)


def test_a_pipeline_that_cannot_tag_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="no parts of speech"):
        load_tagger(str(tmp_path))
    with pytest.raises(InputError, match="'absent' is neither"):
        load_tagger("absent")


def test_smoothing_replaces_tokens_of_real_text(fetched):
    tagger, corpus = fetched
    assert corpus.label.nunique() == 24
    corpus = corpus[corpus.label.isin(["crude", "trade", "ship"])].copy()
    corpus["nouns"] = [" ".join(found) for found in nouns(corpus.text, tagger)]
    background, evaluation = (rows for _, rows in corpus.groupby("part"))
    smoother = WordSmoother(tokenizer=str.split).fit(background.nouns, background.label)
    before = " ".join(evaluation.nouns).split()
    after = " ".join(smoother.transform(evaluation.nouns)).split()
    assert 0.05 < sum(a != b for a, b in zip(before, after, strict=True)) / len(before) < 0.6
