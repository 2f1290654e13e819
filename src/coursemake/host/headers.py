"""The headers and policies that `serve` and `watch` share."""

import re

GUARDS = {
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"SAMEORIGIN",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
}
INERT = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    "img-src data:"
}
"""An SVG picture from the notes may hold a script, which would run if it were opened on its own."""
POLICY = re.compile(r'(?<=http-equiv="Content-Security-Policy" content=")[^"]*')
"""Finds the policy that a built page states."""
