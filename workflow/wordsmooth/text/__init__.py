"""Tokens, nouns, copies and counts."""
