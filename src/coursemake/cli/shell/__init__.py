"""The shell: a terminal client of the host."""
