# snakemake --workflow-profile slurm --default-resources slurm_account=... slurm_partition=...
# docs/cluster.md explains it.
executor: slurm
jobs: 100
cores: 2 # the most that one job, or a group of short ones, asks for
local-cores: 1 # downloads and the report run on the login node
latency-wait: 120 # seconds for a shared file system to show a new file
retries: 2
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy

# A job of a few seconds would spend longer in the queue, so these go several to a submission.
groups:
  vectors: vectors
  clusters: clusters
  pooled_clusters: pooled_clusters
group-components:
  vectors: 6
  clusters: 3
  pooled_clusters: 9
