"""How an encoder's makers turn a text into one vector, as its repository states it."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

# From a file's possible names in a folder or repository to its path here, if there is one.
Find = Callable[..., Path | None]

POOLED_OUTPUT = "sentence_embedding"
_USUAL_TOKENS = 256  # of a text, where the makers state no limit
_NO_LIMIT = 1e20  # transformers saves a larger number for a tokenizer that has no limit
_POOLINGS = {
    "cls_token": "cls",
    "max_tokens": "max",
    "mean_tokens": "mean",
    "mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "weightedmean_tokens": "weightedmean",
    "lasttoken": "lasttoken",
}


@dataclass(frozen=True)
class Recipe:
    """`pooling` is one or more of sentence-transformers' modes, joined by +.

    With `pooled_output`, a network's own `sentence_embedding` output replaces it. `layers` names
    inner states whose means are read too, and a `quantised` network multiplies in 8 bits.
    """

    pooling: str = "mean"
    prompt: str = ""
    pool_prompt: bool = True
    lower_case: bool = False
    most_tokens: int = _USUAL_TOKENS
    pooled_output: bool = True
    layers: tuple[str, ...] = ()
    quantised: bool = False

    def tokens(self, tokenizer: Any, texts: Iterable[str]) -> list[list[int]]:
        prompted = (self.prompt + text for text in texts)
        cased = map(str.lower, prompted) if self.lower_case else prompted
        return [tokenizer.encode(text).ids or [0] for text in cased]

    def prompt_tokens(self, tokenizer: Any) -> int:
        """sentence-transformers counts all of a bare prompt's tokens but the closing one."""
        return len(tokenizer.encode(self.prompt).ids) - 1 if self.prompt else 0

    def pool(self, states: np.ndarray, prompt_tokens: int) -> np.ndarray:
        """From (texts, tokens, size), with no padding, to (texts, size)."""
        own = states if self.pool_prompt else states[:, min(prompt_tokens, states.shape[1] - 1) :]
        places = np.arange(states.shape[1], dtype=np.float32)[-own.shape[1] :] + 1
        modes: dict[str, Callable[[], np.ndarray]] = {
            "cls": lambda: states[:, 0],
            "max": lambda: own.max(axis=1),
            "mean": lambda: own.mean(axis=1),
            "mean_sqrt_len_tokens": lambda: own.sum(axis=1) / np.float32(own.shape[1] ** 0.5),
            "weightedmean": lambda: np.average(own, axis=1, weights=places),
            "lasttoken": lambda: states[:, -1],
        }
        return np.hstack([modes[mode]() for mode in self.pooling.split("+")])


def read_recipe(name: str, find: Find) -> tuple[Recipe, bool]:
    """The recipe, and whether the makers add layers after the pooling."""

    def read(file: str) -> Any:
        path = find(file)
        return json.loads(path.read_bytes()) if path else {}

    modules = {module["type"].rpartition(".")[2]: module["path"] for module in read("modules.json")}
    pooling = read(f"{modules.get('Pooling', '1_Pooling')}/config.json")
    network = read("config.json")
    settings, prompts = read("sentence_bert_config.json"), read("config_sentence_transformers.json")
    modes = pooling.get("pooling_mode") or [
        mode for key, mode in _POOLINGS.items() if pooling.get(f"pooling_mode_{key}")
    ]
    named = {key.lower(): prompt for key, prompt in (prompts.get("prompts") or {}).items()}
    wanted = [(prompts.get("default_prompt_name") or "").lower(), "classification"]
    # E5 states its prompt and BGE its pooling only in prose, and exports often drop the files.
    family = f"{Path(name).name} {network.get('_name_or_path', '')}".lower()
    card = path.read_text("utf-8", "replace") if (path := find("README.md")) else ""
    family += " ".join(["", *re.findall(r"^(?:# |- name: )(.*)", card.lower(), re.MULTILINE)[:1]])
    e5, bge = (re.search(rf"\b{word}-", family) for word in ("e5", "bge"))
    prompt = next((named[key] for key in wanted if key in named), "query: " if e5 else "")
    stated = read("tokenizer_config.json").get("model_max_length", _NO_LIMIT)
    longest = min(stated, network.get("max_position_embeddings", _NO_LIMIT))
    # From version 6, sentence-transformers saves its limit as the tokenizer's. In any other
    # repository, that is only the most that the network can take.
    if not settings or stated >= _NO_LIMIT:
        longest = min(longest, _USUAL_TOKENS)
    recipe = Recipe(
        pooling=modes if isinstance(modes, str) else "+".join(modes) or ("cls" if bge else "mean"),
        prompt=prompt,
        pool_prompt=pooling.get("include_prompt", True),
        lower_case=bool(settings.get("do_lower_case")),
        most_tokens=int(settings.get("max_seq_length") or longest),
    )
    if unknown := set(recipe.pooling.split("+")) - set(_POOLINGS.values()):
        raise ValueError(f"its pooling {unknown.pop()} is not one that wordsmooth knows")
    if "cls" in recipe.pooling and recipe.prompt and not recipe.pool_prompt:
        raise ValueError("it pools the first token after its prompt, which wordsmooth does not do")
    return recipe, bool(set(modules) - {"Transformer", "Pooling", "Normalize"})
