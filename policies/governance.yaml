# What bounds every run of a model, and the lab. docs/reference/governance.md explains each.
budget:
  turns: 30
  tool_calls: 100
  verifications: 4
  denials: 6
  retries: 4
  seconds: 1800
  reply_seconds: 600
  command_seconds: 120
  context_tokens: 48000
  reply_tokens: 8000
  output_characters: 10000
  memory_mb: 2048
  cost: 2
stuck:
  repeats: 4
  errors: 3
  alternations: 6
  malformed: 3
contracts:
  unknown_arguments: refuse
  transitions:
    context: [model]
    model: [tool, denial, malformed, verification]
    tool: [observation]
    observation: [tool, denial, malformed, model, verification]
    denial: [tool, denial, malformed, model]
    malformed: [tool, denial, malformed, model]
    verification: [model]
protected:
  - setup.py
  - noxfile.py
  - .github/**
cascade:
  cost: 5
  generations: 25
  children: 60
  concurrency: 4
  depth: 2
lab:
  weights: {mastery: 0.35, retention: 0.3, transfer: 0.2, engagement: 0.05, confusion: 0.1}
  least_gain: 0.1
  most_harm: 1
  least_novelty: 0.03
