"""Word, PowerPoint and PDF files, whose structure has to be told from their layout."""
