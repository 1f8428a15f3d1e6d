"""How each variant predicts: a module with `predict(task: Task) -> Attempt`."""
