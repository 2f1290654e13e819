"""Coursemake: a build system for teaching. The command line is the interface; modules are internal."""

__all__ = ["__version__"]
__version__ = "0.1.0"
