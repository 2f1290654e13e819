"""The privacy boundary: what is taken out of a text before it is stored, or sent to a model."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator

from coursemake.coach.privacy import cues, forms, links
from coursemake.coach.privacy.view import Span, view
from coursemake.core.redaction import HIDDEN, PHONE, PHONES, own_secrets

_PASSES = 6


def keyless(text: str) -> str:
    """A text that may be stored: it has no key, token or password, and is otherwise as it was."""
    return _without(text, _keys)


def scrubbed(text: str) -> str:
    """A text that a model may see: it has no e-mail address or URL parameter either."""
    return _without(text, _private)


def _keys(text: str) -> Iterator[Span]:
    """In a link, random characters are a document's id unless their place says otherwise."""
    urls = links.links(text)
    yield from _certain(text, urls)
    yield from cues.named(text, is_wary=False)
    for blob, is_id in forms.blobs(text):
        if not (is_id or _is_in(blob, urls)):
            yield blob


def _private(text: str) -> Iterator[Span]:
    urls = links.links(text)
    yield from _certain(text, urls)
    yield from cues.named(text, is_wary=True)
    yield from (blob for blob, _ in forms.blobs(text) if not _is_in(blob, urls))
    yield from forms.passwords(text)
    yield from links.particulars(text, urls)
    yield from links.emails(text)
    yield from (Span(*found.span(), PHONE) for found in PHONES.finditer(text))


def _certain(text: str, urls: list[re.Match[str]]) -> Iterator[Span]:
    yield from forms.keys(text)
    yield from links.secrets(text, urls)


def _is_in(span: Span, urls: list[re.Match[str]]) -> bool:
    before = bisect_right(urls, span.end - 1, key=re.Match.start)
    return before > 0 and urls[before - 1].end() >= span.end


def _without(text: str, find: Callable[[str], Iterable[Span]]) -> str:
    """A cut can bring two halves together, so it goes on until nothing more is found."""
    own = own_secrets()
    for _ in range(_PASSES):
        plain = view(text)
        spans = [*map(plain.back, (*find(plain.text), *_exact(plain.text, own)))]
        # An escape may be part of a key, so the text is also searched as it is written.
        spans += (*_exact(text, own), *forms.keys(text)) if plain.text != text else ()
        if (cut := _cut(text, spans)) == text:
            return text
        text = cut
    return HIDDEN


def _exact(text: str, secrets: Iterable[str]) -> Iterator[Span]:
    for secret in (one for one in secrets if one in text):
        yield from (Span(*found.span(), HIDDEN) for found in re.finditer(re.escape(secret), text))


def _cut(text: str, spans: Iterable[Span]) -> str:
    """Stretches that overlap leave the first one's mark."""
    pieces, done = list[str](), 0
    for span in sorted(spans, key=lambda one: (one.start, -one.end)):
        if span.start >= done:
            pieces += (text[done : span.start], span.mark)
        done = max(done, span.end)
    return "".join((*pieces, text[done:]))
