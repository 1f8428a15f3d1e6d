"""Load a tokenizer. transformers needs the package's versions below 1, so both kinds must work."""

from pathlib import Path
from typing import Any


def load_tokenizer(path: Path, most_tokens: int | None = None) -> Any:
    """A tokenizer that never pads, and cuts a text at `most_tokens`."""
    import tokenizers

    tokenizer: Any = tokenizers.Tokenizer.from_file(str(path))
    if not hasattr(tokenizer, "compile"):
        tokenizer.no_padding()
        tokenizer.enable_truncation(most_tokens) if most_tokens else tokenizer.no_truncation()
        return tokenizer
    tokenizer.padding = None
    tokenizer.truncation = tokenizers.Truncation(max_length=most_tokens) if most_tokens else None
    return tokenizer.compile()
