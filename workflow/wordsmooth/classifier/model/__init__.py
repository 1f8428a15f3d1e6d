"""A trained model as plain data. Predicting needs only NumPy, SciPy and Arrow."""
