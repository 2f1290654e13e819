"""Documents of every format, read into one model."""
