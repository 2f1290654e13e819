"""The formats that can be read, and the limits on a file."""

MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")
SUFFIXES = (*MARKDOWN, ".ipynb", ".cnxml", ".docx", ".pptx", ".html", ".htm", ".txt", ".pdf")
"""Richest first: of two files with one stem, the earlier format is read."""

MAX_BYTES = 50_000_000
MAX_TEXT_BYTES = 5_000_000
"""For Markdown, plain text, CNXML and tables of contents, which are text alone."""
MAX_LINES = 65_000
"""For Markdown and HTML. libxml2 counts an element's line in 16 bits."""
MAX_ELEMENTS = 1_000_000
"""Of HTML or XML, in one file."""
MAX_TAG_DEPTH = 150
"""Also for the braces of a formula."""
MAX_BLOCK_DEPTH = 40
"""A list and its item count as two."""
