"""The first paper: word smoothing (Fukumoto and Suzuki)."""
