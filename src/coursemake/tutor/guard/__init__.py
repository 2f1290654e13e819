"""Checks what a model says before a learner sees it."""
