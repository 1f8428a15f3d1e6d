"""How each variant learns: a module with `prepare(sources: Sources) -> Predictor`."""
