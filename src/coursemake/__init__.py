"""Coursemake: a build system for teaching. Its interface is the command line."""

__all__ = ["__version__"]
__version__ = "0.1.0"
