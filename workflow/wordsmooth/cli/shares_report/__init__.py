"""Shares for people to read: on a terminal, as a page and as a workbook."""
