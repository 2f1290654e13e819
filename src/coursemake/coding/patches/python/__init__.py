"""Putting the Python of a small model's reply into the file that it is meant for."""
