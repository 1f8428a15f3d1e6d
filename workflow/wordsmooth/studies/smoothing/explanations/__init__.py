"""Why smoothing gains nothing, and how it can seem to: planted synonyms, pairs and an underfit."""
