"""The coach's own reasoning, which needs no model."""
