"""The outside tools that the coach reads and acts through."""
