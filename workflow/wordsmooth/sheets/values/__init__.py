"""Columns that hold dates, times, groups and weights."""
