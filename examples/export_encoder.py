"""Export a sentence-transformers model to a folder that `--encoder` takes.

    python export_encoder.py sentence-transformers/all-mpnet-base-v2 my-encoder

It needs the packages in envs/export.txt, and not wordsmooth.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

# Each is read on import. Unset, its library reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import onnxruntime
import torch
from sentence_transformers import SentenceTransformer


class Network(torch.nn.Module):
    """All of the model after its tokenizer, so that any pooling and later layers come along."""

    def __init__(self, model: SentenceTransformer) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        features = {"input_ids": input_ids, "attention_mask": attention_mask}
        return self.model(features)["sentence_embedding"]


def export(name: str, folder: Path) -> None:
    model = SentenceTransformer(name, device="cpu", model_kwargs={"attn_implementation": "eager"})
    network = Network(model.float()).eval()

    def inputs(texts: list[str]) -> dict[str, torch.Tensor]:
        ids = model.tokenizer(texts, return_tensors="pt")["input_ids"]
        return {"input_ids": ids, "attention_mask": torch.ones_like(ids)}

    model.save(str(folder))
    for weights in folder.rglob("*.safetensors"):
        weights.unlink()
    example = inputs(["An example"] * 2)
    torch.onnx.export(
        network,
        kwargs=example,
        f=folder / "model.onnx",
        output_names=["sentence_embedding"],
        dynamic_shapes=dict.fromkeys(example, (torch.export.Dim.DYNAMIC,) * 2),
        external_data=False,
    )
    other = inputs(["A text of another length must give the same embedding in both."])
    session = onnxruntime.InferenceSession(folder / "model.onnx")
    (found,) = session.run(None, {key: value.numpy() for key, value in other.items()})
    torch.testing.assert_close(torch.from_numpy(found), network(**other), atol=1e-3, rtol=0)


if __name__ == "__main__":
    if len(sys.argv) != 3 or Path(sys.argv[2]).exists():
        sys.exit("Name a model, and a folder that does not exist yet.")
    target = Path(sys.argv[2]).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        export(sys.argv[1], Path(scratch, "encoder"))
        Path(scratch, "encoder").rename(target)
