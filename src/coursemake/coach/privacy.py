"""The privacy boundary: what is taken out of a text before it is stored, or sent to a model."""

from coursemake.core.redaction import redact, typed


def keyless(text: str) -> str:
    """A text that may be stored: it has no key, token or password."""
    return redact(text)


def scrubbed(text: str) -> str:
    """A text that a model may see: it has no e-mail address or URL parameter either."""
    return typed(text)
