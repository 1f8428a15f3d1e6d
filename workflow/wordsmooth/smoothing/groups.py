"""Which categories share one word2vec model."""

from collections.abc import Iterable, Sequence


def group_of(category: str, parent_separator: str | None) -> str:
    """The category itself or, given a separator, its parent: `math` for `math.GT`."""
    return category.partition(parent_separator)[0] if parent_separator else category


def group_names(categories: Iterable[str], parent_separator: str | None) -> list[str]:
    """The groups in order. Files are named by position in this list, never by label."""
    return sorted({group_of(category, parent_separator) for category in categories})


def members_of(group: int, categories: Sequence[str], parent_separator: str | None) -> list[int]:
    """The indices of the categories in the group at this position."""
    name = group_names(categories, parent_separator)[group]
    return [n for n, label in enumerate(categories) if group_of(label, parent_separator) == name]
