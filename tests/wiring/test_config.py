import pytest
import yaml
from snakemake.utils import update_config

from project import ROOT, default_config
from wordsmooth import ShortTextClassifier, WeightedWord2Vec, WordSmoother
from wordsmooth.errors import InputError
from wordsmooth.smoothing.neighbours import MAX_NEIGHBOURS
from wordsmooth.wiring.config import check_config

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
    expected = config["word2vec"]["vectors"] | {"weighting": config["word2vec"]["weighting"]}
    expected |= {"random_state": config["seed"], "stop_words": "english", "tokenizer": None}
    assert WeightedWord2Vec().get_params() == expected


@pytest.mark.parametrize("kind", [ShortTextClassifier, WeightedWord2Vec, WordSmoother])
def test_an_estimator_explains_every_parameter(kind):
    assert [name for name in kind().get_params() if f"    {name} : " not in kind.__doc__] == []
