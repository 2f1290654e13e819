"""Focus periods."""
