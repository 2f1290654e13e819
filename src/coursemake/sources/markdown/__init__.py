"""Markdown in its many dialects. It is rendered to HTML line for line, and read as that."""
