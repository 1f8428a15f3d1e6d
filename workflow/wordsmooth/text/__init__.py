"""Tokens, nouns, copies, counts, and phrases for messages."""
