"""When does smoothing pay? Learning curves of the papers' methods and of others."""
