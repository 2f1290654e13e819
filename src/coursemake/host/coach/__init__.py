"""The coach in the host: its routes, and the watcher that runs its triggers."""
