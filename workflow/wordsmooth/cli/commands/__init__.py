"""A module per command, with its `Request` and its `run`."""
