"""Check an estimator's parameters when it is fitted."""

import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from wordsmooth.runtime.errors import InputError


class Allowed(NamedTuple):
    """A value is of one of the `kinds`, and passes the `test`. `wording` says so."""

    wording: str
    kinds: tuple[type, ...]
    test: Callable[[Any], bool] = lambda _: True


def whole(least: int, most: float = math.inf) -> Allowed:
    wording = f"an int from {least}" + f" to {most:,}" * (most < math.inf)
    return Allowed(wording, (Integral,), lambda value: least <= value <= most)


def one_of(*names: str) -> Allowed:
    return Allowed(" or ".join(map(repr, names)), (str,), names.__contains__)


FLAG = Allowed("True or False", (bool, np.bool_))
SEED = whole(0, 2**32 - 1)
# gensim hangs on some values outside these, because its worker thread dies.
SKIP_GRAM = {
    **dict.fromkeys(("size", "window", "min_count", "epochs"), whole(1)),
    "negative": whole(0),
    "sample": Allowed("a number from 0", (Real,), lambda value: 0 <= value < math.inf),
    "tokenizer": Allowed("a function or None", (object,), lambda f: f is None or callable(f)),
    "random_state": SEED,
}


def check_parameters(estimator: object, allowed: Mapping[str, Allowed]) -> None:
    for name, (wording, kinds, test) in allowed.items():
        value = getattr(estimator, name)
        if not (isinstance(value, kinds) and test(value)):
            whose = type(estimator).__name__
            raise InputError(f"The {name!r} parameter of {whose} must be {wording}, not {value!r}.")
