"""What a model tells of a text: one label or several, on one level or two."""
