"""From label cells to labelled rows."""
