# Rule bodies are short calls into the package, so they run as threads of one process.
force-use-threads: true
cores: 2
# How many tasks may ask a model, and how many may run code, at once.
resources:
  model: 1
  sandboxes: 2
scheduler: greedy
scheduler-subsample: 16
max-jobs-per-timespan: 100000/1s
keep-going: true
rerun-incomplete: true
# The workflow takes a lock of its own, which a killed process does not leave behind.
nolock: true
