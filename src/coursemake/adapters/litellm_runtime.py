"""Loads litellm so that it keeps to itself, and runs a call that can be given up on."""

import logging
import os
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import Any

_OFFLINE = {
    "LITELLM_MODE": "PRODUCTION",
    "LITELLM_OFFLINE_MODE": "True",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
}
_loading = threading.Lock()


def started(work: Callable[[], Any]) -> Future[Any]:
    """Work on a thread that, unlike an executor's, does not hold up the end of the process."""
    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@cache
def library() -> Any:
    """litellm, told to fetch nothing, read no `.env` and print nothing."""
    with _loading:
        os.environ.update(_OFFLINE)
        warnings.filterwarnings("ignore", ".*`ReadOnly` qualifier")
        import litellm

        litellm.disable_hf_tokenizer_download = True
        litellm.suppress_debug_info = True
        logging.getLogger("LiteLLM").disabled = True
        warnings.filterwarnings("ignore", "Pydantic serializer warnings")
        return litellm
