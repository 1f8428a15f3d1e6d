"""Tables and figures, drawn from tidy result tables."""
