"""The short-text classifier. Predicting needs only NumPy, SciPy and Arrow."""
