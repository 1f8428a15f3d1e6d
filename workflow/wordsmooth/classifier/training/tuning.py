"""Fine-tune an encoder, with a cosine to one vector for each class. It needs the `tune` extra."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import numpy as np
import torch
from scipy import sparse
from torch.nn import functional

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder import EncoderSource, TorchEncoder
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer
from wordsmooth.classifier.model.torch_network import TorchNetwork
from wordsmooth.runtime.progress import counting
from wordsmooth.stats.splits import Split

# The recipe, which was chosen on splits of six training files.
PASSES, TEXTS_IN_A_STEP, WARM_UP = 6, 32, 0.1
NETWORK_RATE, HEAD_RATE = 1e-4, 2e-3
# The factor from a cosine to a score.
SCALE = 12.0
# The most work of one tuning, as tokens times tuned weights. Two in turn fit in 15 minutes.
MOST_WORK = 1.2e13
# A processor without bfloat16 takes this many times as long, so it does that much less.
SLOWER_IN_FLOAT32 = 3
# A step's texts go through the network in pieces of this size, which bounds the memory.
_TOKENS_AT_ONCE = 1024


@dataclass(frozen=True)
class _Labelled:
    """Each row's tokens, its embedding before any tuning, its classes and its weight.

    `said` marks the classes that it says yes or no to.
    """

    tokens: list[list[int]]
    embeddings: np.ndarray
    truth: sparse.csr_array
    weights: np.ndarray
    multilabel: bool
    said: np.ndarray


class Tuner:
    """Tunes copies of one network side by side, each on one thread, so `jobs` changes no result."""

    def __init__(self, name: str, seed: int, jobs: int) -> None:
        self._encoder, self._seed = TorchEncoder(name), seed
        # PyTorch's kernels keep a plan for each shape of batch, which would come to gigabytes.
        for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
            os.environ.setdefault(cache, "16")
        gpu = torch.accelerator.current_accelerator(check_available=True)
        self._device, self._jobs = gpu or torch.device("cpu"), 1 if gpu else jobs
        self._network = self._encoder.network.to(self._device)
        # The tables stay as they are, so no row of them shows that its token was in a text.
        for table in self._network.modules():
            if isinstance(table, torch.nn.Embedding):
                table.requires_grad_(False)
        self._precision = torch.bfloat16 if not gpu and _has_bfloat16() else torch.float32
        work = MOST_WORK if gpu or _has_bfloat16() else MOST_WORK / SLOWER_IN_FLOAT32
        self._most_tokens = work / sum(weights.numel() for weights in _tunable(self._network))

    def sample(self, texts: list[str]) -> np.ndarray:
        """As many of the rows as one tuning has the time to read twice."""
        rows = np.random.default_rng(self._seed).permutation(len(texts))
        rows = rows[: defaults.MOST_ROWS_TO_ENCODE]
        lengths = list(map(len, self._encoder.tokens([texts[row] for row in rows])))
        return np.sort(rows[2 * np.cumsum(lengths) <= self._most_tokens])

    def tune(
        self,
        texts: list[str],
        truth: sparse.csr_array,
        weights: np.ndarray,
        multilabel: bool,
        splits: list[Split],
        said: np.ndarray | None = None,
    ) -> tuple[np.ndarray, EncoderScorer]:
        """The held-out scores, each by a network of its own split, and a scorer of all rows."""
        tokens, every = self._encoder.tokens(texts), np.arange(len(texts))
        said = np.ones(truth.shape, bool) if said is None else said
        lengths = np.array(list(map(len, tokens)))
        passes = min(PASSES, self._most_tokens / lengths.sum())
        splits = [(every, every[:0]), *splits]  # the longest comes first
        plans = [_steps(train, lengths, passes, self._seed) for train, _ in splits]
        total = sum(lengths[step].sum() for steps in plans for step in steps)

        def tuned(split: Split, steps: list[np.ndarray]) -> tuple[_Classifier | None, np.ndarray]:
            train, test = split
            classifier = _Classifier(self._copy(), labelled, train)
            for step in classifier.learn(steps, self._network):
                advance(lengths[step].sum())
            scores = _each(classifier, [tokens[row] for row in test], truth.shape[1])
            return classifier if train is every else None, scores

        with _one_thread():
            embeddings = _each(partial(_embedded, self._copy()), tokens)
            labelled = _Labelled(
                tokens, embeddings, truth, weights / weights.mean(), multilabel, said
            )
            with ThreadPoolExecutor(self._jobs) as pool, counting("Tuning", total) as advance:
                (last, *_), scores = zip(*pool.map(tuned, splits, plans), strict=True)
        return np.vstack(scores), last.scorer(self._encoder.holding(last.network))

    def _copy(self) -> TorchNetwork:
        return deepcopy(self._network).to(self._precision)


class _Classifier:
    """A network and its head. Each class's vector starts at the mean of its `rows`."""

    def __init__(self, network: TorchNetwork, labelled: _Labelled, rows: np.ndarray) -> None:
        self.network, self._labelled = network, labelled
        truth, weights = labelled.truth[rows], labelled.weights[rows]
        points = labelled.embeddings[rows]
        vectors = functional.normalize(self._tensor(truth.T @ (weights[:, None] * points)))
        biases = torch.zeros_like(vectors[:, 0])
        if labelled.multilabel:  # an average text gets each label at its rate
            rates = self._tensor((weights @ truth + 0.5) / (weights @ labelled.said[rows] + 1))
            biases = rates.logit() - SCALE * vectors @ self._tensor(labelled.embeddings.mean(0))
        self._vectors, self._biases = vectors.requires_grad_(), biases.requires_grad_()

    def __call__(self, batch: list[list[int]]) -> torch.Tensor:
        return _embedded(self.network, batch) @ self._linear() + self._biases

    def learn(self, steps: list[np.ndarray], start: TorchNetwork) -> Iterator[np.ndarray]:
        """Take each step and yield it. Updates add up in the full precision of `start`."""
        working, exact = _tunable(self.network), deepcopy(_tunable(start))
        head = [self._vectors, self._biases]
        for weights in (*working, *exact, *head):
            weights.grad = torch.zeros_like(weights)
        optimiser = torch.optim.AdamW(exact, fused=True)
        optimiser.add_param_group({"params": head})
        for number, step in enumerate(steps):
            done = (number + 0.5) / len(steps)
            for group, rate in zip(optimiser.param_groups, (NETWORK_RATE, HEAD_RATE), strict=True):
                group["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            for piece in _pieces([self._labelled.tokens[row] for row in step]):
                (self._loss(step[piece]) / len(step)).backward()
            _assign([weights.grad for weights in working], [weights.grad for weights in exact])
            optimiser.step()
            _assign(exact, working)
            for weights in (*working, *head):
                cast(torch.Tensor, weights.grad).zero_()
            yield step

    def scorer(self, source: EncoderSource) -> EncoderScorer:
        linear, biases = (part.numpy(force=True) for part in (self._linear(), self._biases))
        return EncoderScorer(source, np.zeros(1, np.float32), linear.T[:0], biases[None], linear)

    def _linear(self) -> torch.Tensor:
        return SCALE * functional.normalize(self._vectors).T

    def _loss(self, rows: np.ndarray) -> torch.Tensor:
        labelled = self._labelled
        scores = self([labelled.tokens[row] for row in rows])
        truth = self._tensor(labelled.truth[rows].toarray())
        if labelled.multilabel:
            losses = functional.binary_cross_entropy_with_logits(scores, truth, reduction="none")
            losses = losses * self._tensor(labelled.said[rows])
        else:
            losses = -truth * scores.log_softmax(dim=1)
        return self._tensor(labelled.weights[rows]) @ losses.sum(dim=1)

    def _tensor(self, values: np.ndarray) -> torch.Tensor:
        return torch.tensor(values, dtype=torch.float32, device=self.network.model.device)


def _steps(rows: np.ndarray, lengths: np.ndarray, passes: float, seed: int) -> list[np.ndarray]:
    """The rows of each step. They are of much the same length, so that little is padding."""
    rng, in_a_pass = np.random.default_rng(seed), int(np.ceil(len(rows) / TEXTS_IN_A_STEP))
    steps: list[np.ndarray] = []
    while len(steps) < passes * in_a_pass:
        order = np.argsort(lengths[rows] * rng.lognormal(0, 0.1, len(rows)))
        batches = np.array_split(rows[order], in_a_pass)
        steps += [batches[place] for place in rng.permutation(in_a_pass)]
    return steps[: round(passes * in_a_pass)]


def _pieces(tokens: list[list[int]]) -> Iterator[np.ndarray]:
    """The places of texts that can go through the network together, the longest first."""
    left = np.argsort([-len(ids) for ids in tokens], kind="stable")
    while len(left):
        piece, left = np.split(left, [max(1, _TOKENS_AT_ONCE // len(tokens[left[0]]))])
        yield piece


def _embedded(network: TorchNetwork, batch: list[list[int]]) -> torch.Tensor:
    ids = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, batch)), True, -1)
    ids = ids.to(network.model.device)
    return functional.normalize(network(ids.clamp(min=0), (ids >= 0).long()).float())


@torch.no_grad()
def _each(
    apply: Callable[[list[list[int]]], torch.Tensor], tokens: list[list[int]], size: int = 0
) -> np.ndarray:
    """A row for each text. With no texts, it still has `size` columns."""
    if not (pieces := list(_pieces(tokens))):
        return np.zeros((0, size), np.float32)
    found = [apply([tokens[place] for place in piece]).numpy(force=True) for piece in pieces]
    return np.vstack(found)[np.argsort(np.concatenate(pieces))]


@torch.no_grad()
def _assign(sources: list[Any], targets: list[Any]) -> None:
    for source, target in zip(sources, targets, strict=True):
        target.copy_(source)


def _tunable(network: TorchNetwork) -> list[torch.nn.Parameter]:
    return [weights for weights in network.parameters() if weights.requires_grad]


def _has_bfloat16() -> bool:
    """Whether the processor multiplies in it. Where it is emulated, it is the slower."""
    native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return native and torch.backends.cpu.get_cpu_capability() == "AVX512"


@contextmanager
def _one_thread() -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
