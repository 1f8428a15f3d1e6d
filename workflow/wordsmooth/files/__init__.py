"""Whole-or-nothing outputs, checksums, and the records that stages exchange."""
