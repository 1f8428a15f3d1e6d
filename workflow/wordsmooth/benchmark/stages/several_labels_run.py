from pathlib import Path

from sklearn.preprocessing import MultiLabelBinarizer

from wordsmooth.benchmark.contender import ContenderSettings
from wordsmooth.benchmark.set_files import read_columns
from wordsmooth.benchmark.several_labels import Marked, measure
from wordsmooth.files.records import write_json
from wordsmooth.sheets.labels.spelling import JOINER


def run(files: list[Path], model: str, settings: ContenderSettings, out: Path) -> None:
    """Train and test one model on a set's two files, or on the folder that holds them."""
    if files[0].is_dir():
        files = [min(files[0].glob(f"{part}.csv*")) for part in ("train", "test")]
    texts, cells = zip(*(read_columns(path, ["text", "labels"]) for path in files[:2]), strict=True)
    labels = [[{n.strip() for n in c.split(JOINER.strip())} - {""} for c in part] for part in cells]
    marker = MultiLabelBinarizer().fit(labels[0] + labels[1])
    training, test = map(Marked, texts, map(marker.transform, labels))
    write_json(measure(model, training, test, settings), out)
