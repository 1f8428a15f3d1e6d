"""An encoder's network in PyTorch, to tune or to export. It needs the `tune` extra."""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from sentence_transformers import SentenceTransformer

from wordsmooth.classifier.model.recipe import POOLED_OUTPUT


class TorchNetwork(torch.nn.Module):
    """All of an encoder after its tokenizer, so that its pooling and later layers come along."""

    def __init__(self, folder: Path, pooling: str, prompt_tokens: int) -> None:
        super().__init__()
        options = {"attn_implementation": "eager", "dtype": torch.float32}
        with _quietly():
            self.model = SentenceTransformer(
                str(folder), device="cpu", local_files_only=True, model_kwargs=options
            )
        pooler: Any = self.model[1]
        pooler.pooling_mode = tuple(pooling.split("+"))  # the files may not state it
        self._prompt_tokens = prompt_tokens
        self.eval()

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        given = {"input_ids": input_ids, "attention_mask": attention_mask}
        return self.model(given | {"prompt_length": self._prompt_tokens})[POOLED_OUTPUT]

    @torch.no_grad()
    def in_full_precision(self, tokens: list[list[int]]) -> np.ndarray:
        """Move to the processor, in full precision, and embed each of these texts."""
        self.to("cpu", torch.float32)
        texts = (torch.tensor([ids]) for ids in tokens)
        return np.vstack([self(ids, torch.ones_like(ids)).numpy() for ids in texts])

    def exported(self) -> onnx.ModelProto:
        example = tuple(torch.ones((2, 3), dtype=torch.int64) for _ in range(2))
        with _quietly():
            program = torch.onnx.export(
                self,
                example,
                output_names=[POOLED_OUTPUT],
                dynamic_shapes=[(torch.export.Dim.DYNAMIC,) * 2] * 2,
                verbose=False,
            )
        assert program
        model = program.model_proto
        for part in (model.graph, *model.graph.node):  # their notes hold this machine's paths
            part.ClearField("metadata_props")
        return model


@contextmanager
def _quietly() -> Iterator[None]:
    """The libraries warn of their own insides, which a user can do nothing about."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(before)
