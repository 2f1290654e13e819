"""The `algebra` check: a safe reader of expressions, and SymPy in a worker process."""
