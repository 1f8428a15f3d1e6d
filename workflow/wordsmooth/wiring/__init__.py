"""What the Snakefile needs to wire the rules. Nothing here imports a numeric library."""
