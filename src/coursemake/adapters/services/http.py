"""One request to a tool's JSON API, within limits of time and size."""

import json
import logging
import re
import time
from typing import Any, NamedTuple

import httpx

from coursemake.core.coaching import ServiceError
from coursemake.core.redaction import HIDDEN

SECONDS = 10.0
MOST_BYTES = 20_000_000


def _without_query(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"""(?<=\?)[^\s'"]+""", HIDDEN, record.getMessage()), ()
    return True


# These log each address, and the headers of a redirect. A query may hold a key.
for _name in ("httpx", "httpcore.http11"):
    logging.getLogger(_name).addFilter(_without_query)


class Answer(NamedTuple):
    """What a server said."""

    name: str
    status: int
    headers: httpx.Headers
    body: bytes

    def json(self) -> Any:
        """The body of a success. Raises ServiceError for anything else."""
        if not 200 <= self.status < 300:
            raise ServiceError(f"{self.name} answered with status {self.status}")
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise ServiceError(f"{self.name} answered with something that is not JSON") from None


def request(name: str, method: str, url: str, **options: Any) -> Answer:
    """No redirect is followed, and no error holds the address, since either could show a key."""
    deadline, body = time.monotonic() + SECONDS, bytearray()
    try:
        # Loading the certificates costs more than a request to this machine does.
        secure = url.lower().startswith("https:")
        with (
            httpx.Client(timeout=SECONDS, verify=secure, trust_env=secure) as client,
            client.stream(method, url, **options) as response,
        ):
            for piece in response.iter_bytes():
                body += piece
                if len(body) > MOST_BYTES:
                    raise ServiceError(f"{name} answered with over {MOST_BYTES:,} bytes")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("")
            return Answer(name, response.status_code, response.headers, bytes(body))
    except httpx.TimeoutException:
        raise ServiceError(f"{name} gave no answer in {SECONDS:g} seconds") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise ServiceError(f"{name} can't be reached ({type(error).__name__})") from None
