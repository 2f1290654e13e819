"""Finds keys, passwords and addresses in text, and takes them out."""

from coursemake.coach.privacy.boundary import keyless, scrubbed

__all__ = ["keyless", "scrubbed"]
