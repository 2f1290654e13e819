# A course's own profiles/slurm/config.yaml replaces any of these keys, each as a whole.
executor: slurm
jobs: 50
# Of one Slurm job, which runs its rules in turn.
cores: 1
# How many topics go in one Slurm job. workflow/cluster.py says which rules each group has.
group-components:
  topics: 20
  simulations: 50
# A group's runtime, in minutes, is the sum of its rules'.
default-resources:
  mem_mb: 2000
  runtime: 60
set-resources:
  lesson: {runtime: 2}
  checklist: {runtime: 1}
  questions: {runtime: 1}
  map: {runtime: 1}
  animation: {runtime: 1}
  page: {runtime: 1}
  simulate: {runtime: 1}
  generation: {runtime: 1}
  candidate: {runtime: 1}
  task: {mem_mb: 8000, runtime: 120}
  exercise: {mem_mb: 8000, runtime: 120}
# How many tasks may ask a model at once, over all nodes.
resources:
  model: 1
latency-wait: 60
slurm-init-seconds-before-status-checks: 10
# sacct never answers on a cluster with no accounting, and the build would wait for ever.
slurm-status-command: squeue
slurm-jobname-prefix: coursemake
# Otherwise a second shell reads the command, with the course's path in it.
slurm-pass-command-as-script: true
scheduler: greedy
max-jobs-per-timespan: 100/1s
keep-going: true
rerun-incomplete: true
# The workflow takes a lock of its own, which a killed process does not leave behind.
nolock: true
