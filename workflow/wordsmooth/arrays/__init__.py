"""Sparse arithmetic, and lookups in sorted keys."""
