"""What all results share: the table writer, the style of figures, and the page."""
