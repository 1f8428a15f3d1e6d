from pathlib import Path

import pytest
import yaml
from snakemake.utils import update_config

from project import ROOT, default_config
from wordsmooth import ShortTextClassifier, WeightedWord2Vec, WordSmoother
from wordsmooth.runtime.errors import InputError
from wordsmooth.smoothing.neighbours import MAX_NEIGHBOURS
from wordsmooth.wiring.config import check_config, merged
from wordsmooth.wiring.layers import layered_config
from wordsmooth.wiring.setups import setups
from wordsmooth.wiring.targets import seeds

SCHEMA = ROOT / "workflow/schemas/config.schema.yaml"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sed": 1}, "sed: unknown key; did you mean seed"),
        ({"smoothing": {"svm": {"c": 1}}}, "smoothing.svm.c: unknown key"),
        ({"smoothing": {"theta": [0.5, 1.5]}}, "smoothing.theta: 1.5 is greater"),
        ({"smoothing": {"theta": []}}, "smoothing.theta"),
        ({"smoothing": {"l": [2000]}}, "as a share"),
        ({"smoothing": {"sigma": float("nan")}}, "smoothing.sigma"),
        ({"smoothing": {"k": MAX_NEIGHBOURS + 1}}, "smoothing.k"),
        ({"folds": 5.0}, "folds"),
        ({"sensitivity": {"mine": {"kk": 2}}}, "sensitivity.mine.kk"),
        ({"studies": {"smoothing": ["reuter"]}}, "did you mean reuters"),
        ({"corpora": {"a/b": {"file": __file__}}}, "A corpus name has letters"),
        ({"corpora": {"arxiv": {"file": __file__}}}, "a built-in corpus has this name"),
        ({"corpora": {"mine": {"file": "absent.csv"}}}, "there is no file absent.csv"),
        ({"corpora": {"cache": {"file": __file__}}}, "a folder of the results has this name"),
        ({"scaling": [{"task": "train", "corpus": "arxv", "shares": [1]}]}, "did you mean arxiv"),
        ({"seed": [1, 1]}, "non-unique"),
        ({"pretrained": "absent.vec"}, "there is no file absent.vec"),
        ({"mirror": "absent"}, "there is no folder absent"),
    ],
)
def test_a_bad_setting_is_named(change, message):
    config = default_config()
    update_config(config, change)
    with pytest.raises(InputError, match=message):
        check_config(config, SCHEMA)


def test_the_schema_describes_exactly_the_default_settings():
    def compare(schema, value):
        assert schema["description"]
        if "properties" in schema:
            assert schema["additionalProperties"] is False
            assert set(schema["properties"]) == set(value)
            for key in value:
                compare(schema["properties"][key], value[key])

    compare(yaml.safe_load(SCHEMA.read_text()), default_config())


def test_the_config_and_the_smoother_have_the_same_defaults():
    config = default_config()
    smoothing = config["smoothing"]
    expected = smoothing["word2vec"] | smoothing["focus"] | {"random_state": config["seed"]}
    expected |= {name: smoothing[name] for name in ("k", "pooled_k", "sigma")}
    assert WordSmoother().get_params() == expected | {"variant": "paper", "tokenizer": None}


def test_the_config_and_the_weighted_vectors_have_the_same_defaults():
    config = default_config()
    expected = config["word2vec"]["vectors"] | {
        key: config["word2vec"][key] for key in ("weighting", "unit_length")
    }
    expected |= {"random_state": config["seed"], "stop_words": "english", "tokenizer": None}
    assert WeightedWord2Vec().get_params() == expected


@pytest.mark.parametrize("kind", [ShortTextClassifier, WeightedWord2Vec, WordSmoother])
def test_an_estimator_explains_every_parameter(kind):
    assert [name for name in kind().get_params() if f"    {name} : " not in kind.__doc__] == []


def test_numbers_that_arrive_as_text_become_numbers_and_names_stay_text():
    given = {"smoothing": {"svm": {"C": "1e-2"}, "theta": ["0.5"], "parent_separator": "1"}}
    smoothing = layered_config(ROOT, None, [], given | {"seed": ["1", "2"]})["smoothing"]
    assert (smoothing["svm"]["C"], smoothing["theta"]) == (0.01, [0.5])
    assert smoothing["parent_separator"] == "1"


def test_a_relative_path_starts_from_the_file_that_names_it(tmp_path, monkeypatch):
    (tmp_path / "settings").mkdir()
    (tmp_path / "settings/a.csv").touch()
    (tmp_path / "settings/mine.yaml").write_text("corpora: {a: {file: a.csv}}")
    monkeypatch.chdir(tmp_path)
    config = layered_config(ROOT, None, [Path("settings/mine.yaml")], {})
    assert config["corpora"]["a"]["file"] == "settings/a.csv"


@pytest.mark.parametrize("as_folder", [True, False])
def test_a_stored_config_of_format_1_keeps_its_own_settings(as_folder):
    stored = ROOT / "tests/data/format-1.yaml"
    config = layered_config(ROOT, stored if as_folder else None, [] if as_folder else [stored], {})
    assert merged(config, yaml.safe_load(stored.read_text())) == config
    assert (config["word2vec"]["unit_length"], config["word2vec"]["grid"]["pairs"]) == (False, 0)
    assert seeds(config, full=True) == [0]
    assert len(setups(config["smoothing"], config["sensitivity"])) == 8
    assert list(setups(config["word2vec"], config["word2vec"]["sensitivity"])) == ["default"]


def test_a_full_run_has_at_least_three_seeds():
    found = [seeds(default_config() | {"seed": given}, True) for given in (0, [1], [9, 8, 7, 6])]
    assert found == [[0, 1, 2], [1, 0, 2], [9, 8, 7, 6]]
