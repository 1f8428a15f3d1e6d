"""A folder for each study, and what spans them: the claims and the report."""
