format: 1
id: sea-0f1a2b
title: Sea
minutes: 30
models: {author: openai/author, judge: openai/judge, coder: openai/coder}
drafting: {passages: 1, spares: 0, repairs: 0}
coach:
  frame: frame/
  learner: learner one
  effectors:
    capture: {path: inbox.md, gate: confirm}
