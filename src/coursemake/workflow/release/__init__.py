"""The release gate: its checks, its reports, and the manifest of what passed."""
