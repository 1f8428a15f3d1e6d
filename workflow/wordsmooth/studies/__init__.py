"""The protocols: folds, grids, selection and significance."""
