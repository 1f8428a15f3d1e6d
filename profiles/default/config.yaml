rerun-incomplete: true
show-failed-logs: true
# The jobs are many and alike, so the default integer program costs time and gains nothing.
scheduler: greedy
# It looks at every ready job's inputs each time that one finishes, so it gets a sample of them.
scheduler-subsample: 100
