rerun-incomplete: true
show-failed-logs: true
# The jobs are many and alike, so the default integer program costs time and gains nothing.
scheduler: greedy
