import numpy as np
import pandas as pd
import pytest

from made_up import topical_corpus
from wordsmooth.benchmark.scores import calibration_error
from wordsmooth.reporting.tables import read_table


def test_the_calibration_error_matches_a_worked_example():
    confidence, right = np.array([0.9, 0.9, 0.5, 0.5]), np.array([True, True, False, False])
    assert calibration_error(confidence, right) == pytest.approx((0.1 + 0.5) / 2)


@pytest.mark.system
def test_the_benchmark_really_runs_every_model_on_a_folder_of_sets(project):
    folder = project.path / "my sets" / "made-up"
    folder.mkdir(parents=True)
    for seed, name in enumerate(["train.csv.gz", "test.csv", "unlabelled.csv"]):
        texts, labels = topical_corpus(800, seed)
        pd.DataFrame({"text": texts, "label": labels}).to_csv(folder / name, index=False)
    project.configure(benchmark={"folder": "my sets", "autotune_seconds": 8})
    assert project.run("benchmark")["benchmark_run"] == 7
    scores, ablation = (
        read_table(project.path / f"results/benchmark/{name}.csv")
        for name in ("scores", "ablation")
    )
    accuracy = scores.set_index("model").accuracy
    assert accuracy.drop(["fasttext", "minilm_lr"]).min() > 0.55
    assert accuracy.min() > 0.25
    assert (scores[["train_seconds", "texts_per_second", "peak_MB", "model_MB"]] > 0).all(axis=None)
    assert ablation.groupby("model").size().to_dict() == {"wordsmooth": 6, "wordsmooth_encoder": 7}
