# snakemake --workflow-profile slurm --default-resources slurm_account=... slurm_partition=...
# docs/cluster.md explains it.
executor: slurm
jobs: 100
cores: 2 # the most that one job, or a group of short ones, asks for
local-cores: 1 # downloads, the final tables and the report run on the login node
latency-wait: 120 # seconds for a shared file system to show a new file
retries: 2
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy

# A job of a few seconds would spend longer in the queue, so these go several to a submission.
groups:
  nouns: nouns
  vectors: vectors
  clusters: clusters
  scores: scores
  pooled_clusters: pooled_clusters
  specification_scores: specification_scores
  overlap: overlap
  set_scores: set_scores
  curve: curve
  topics: topics
  planted_vectors: planted_vectors
  own_split: own_split
group-components:
  nouns: 4
  vectors: 12
  clusters: 9
  scores: 14
  pooled_clusters: 9
  specification_scores: 4
  overlap: 3
  set_scores: 16
  curve: 6
  topics: 4
  planted_vectors: 3
  own_split: 6
