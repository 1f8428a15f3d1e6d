"""The short-text classifier."""
