"""The `entailment` check: finding passages, a plain comparison, and then a judge."""
