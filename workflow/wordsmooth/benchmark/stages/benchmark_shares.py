from pathlib import Path

from wordsmooth.benchmark.contender import BenchmarkSet
from wordsmooth.benchmark.shares import share_trials
from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.files.records import read_record, write_json


def run(data: Path, seed: int, out: Path) -> None:
    """Try the estimates of shares on one set."""
    texts = read_record(BenchmarkSet, data)
    examples = Dataset.of(texts.train_texts, texts.train_truth)
    model = train(examples, TrainingSettings(None, seed, jobs=1)).model
    write_json(share_trials(model, texts, seed), out)
