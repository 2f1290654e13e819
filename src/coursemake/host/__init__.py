"""The host: it owns the conversations, and serves them and the site over HTTP."""
