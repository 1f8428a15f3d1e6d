"""Check an estimator's parameters when it is fitted."""

import math
from collections.abc import Callable, Mapping
from functools import wraps
from numbers import Integral, Real
from types import NoneType
from typing import Any, NamedTuple

import numpy as np
from sklearn.utils import check_random_state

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
RANDOM_STATE = Allowed(
    f"{SEED.wording}, a RandomState or None",
    (Integral, np.random.RandomState, NoneType),
    lambda value: not isinstance(value, Integral) or SEED.test(value),
)
# gensim hangs on some values outside these, because its worker thread dies.
SKIP_GRAM = {
    **dict.fromkeys(("size", "window", "min_count", "epochs"), whole(1)),
    "negative": whole(0),
    "sample": Allowed("a number from 0", (Real,), lambda value: 0 <= value < math.inf),
    "tokenizer": Allowed("a function or None", (object,), lambda f: f is None or callable(f)),
    "random_state": RANDOM_STATE,
}


def seed_from(random_state: int | np.random.RandomState | None) -> int:
    """An int is itself the seed. Otherwise one is drawn, for None from NumPy's global generator."""
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**32, dtype=np.uint32))


def also_named(**names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Let a method take each of these keywords for the argument that it is mapped to."""

    def decorator(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def renaming(*arguments: Any, **given: Any) -> Any:
            renamed = {names[name]: given.pop(name) for name in names.keys() & given}
            return method(*arguments, **given, **renamed)

        return renaming

    return decorator


def check_parameters(estimator: object, allowed: Mapping[str, Allowed]) -> None:
    for name, (wording, kinds, test) in allowed.items():
        value = getattr(estimator, name)
        if not (isinstance(value, kinds) and test(value)):
            whose = type(estimator).__name__
            raise InputError(f"The {name!r} parameter of {whose} must be {wording}, not {value!r}.")
