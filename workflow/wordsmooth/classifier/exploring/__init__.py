"""For a pile with no labels: find its themes, and the rows most worth labelling."""
