"""Notes that a model writes on a subject: the reply's shape, its check, and its Markdown."""
