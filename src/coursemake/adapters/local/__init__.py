"""The embedded model: fetching it, keeping it, and serving it on loopback."""
