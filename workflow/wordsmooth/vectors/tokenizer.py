"""Load a tokenizer. transformers needs the package's versions below 1, so both kinds must work."""

from typing import Any


def load_tokenizer(saved: bytes, most_tokens: int | None = None) -> Any:
    """From the contents of a tokenizer.json. It never pads, and cuts a text at `most_tokens`."""
    import tokenizers

    tokenizer: Any = tokenizers.Tokenizer.from_str(saved.decode())
    if not hasattr(tokenizer, "compile"):
        tokenizer.no_padding()
        tokenizer.enable_truncation(most_tokens) if most_tokens else tokenizer.no_truncation()
        return tokenizer
    tokenizer.padding = None
    tokenizer.truncation = tokenizers.Truncation(max_length=most_tokens) if most_tokens else None
    return tokenizer.compile()
