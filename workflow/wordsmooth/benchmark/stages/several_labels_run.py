from pathlib import Path

from sklearn.preprocessing import MultiLabelBinarizer

from wordsmooth.benchmark.contender import ContenderSettings
from wordsmooth.benchmark.set_files import read_several_labels
from wordsmooth.benchmark.several_labels import Marked, measure
from wordsmooth.files.records import write_json


def run(files: list[Path], settings: ContenderSettings, out: Path) -> None:
    """Train and test one model on a set's two files, or on the folder that holds them."""
    texts, labels = zip(*read_several_labels(files), strict=True)
    marker = MultiLabelBinarizer().fit(labels[0] + labels[1])
    training, test = map(Marked, texts, map(marker.transform, labels))
    write_json([measure(training, test, settings)], out)
