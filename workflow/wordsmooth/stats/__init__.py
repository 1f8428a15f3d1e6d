"""Folds, metrics and significance."""
