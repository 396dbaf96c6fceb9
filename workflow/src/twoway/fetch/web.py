"""HTTP requests with retries and rate limits, which fail with a message of one line."""

import logging
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

import requests
import tenacity
import urllib3

from twoway.errors import TwowayError
from twoway.settings import DEFAULTS
from twoway.settings.fetch import Fetch

log = logging.getLogger(__name__)
T = TypeVar("T")

BUSY = {408, 429, 500, 502, 503, 504}


class Refused(TwowayError):
    """The server refused, and asking again at once would not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TransientError(TwowayError):
    """A fault that may pass. `wait` is the pause that the server asked for, in seconds."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


def api_key() -> str | None:
    return os.environ.get("NCBI_API_KEY", "").strip() or None


def shown(url: str) -> str:
    """The address without its password and query, where tokens live."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def excerpt(reply: str) -> str:
    """The start of a server's complaint, on one line. NCBI's repeat the API key."""
    if key := api_key():
        reply = reply.replace(key, "[NCBI_API_KEY]")
    return " ".join(re.sub(r"<[^<>]*>", " ", reply[:5000]).split())[:200]


def _wait_asked_for(reply: requests.Response) -> float:
    try:
        return urllib3.Retry().get_retry_after(reply.raw) or 0
    except urllib3.exceptions.InvalidHeader:
        return 0


@dataclass
class Web:
    """One job's connections, with its settings for retries."""

    retries: int = DEFAULTS.fetch.retries
    backoff: float = DEFAULTS.fetch.backoff
    timeout: float = DEFAULTS.fetch.timeout
    _session: requests.Session = field(default_factory=requests.Session, init=False)
    _last_asked: dict[float, float] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, settings: Fetch) -> Self:
        return cls(settings.retries, settings.backoff, settings.timeout)

    def __post_init__(self) -> None:
        self._session.headers["User-Agent"] = f"twoway/{version('twoway')}"

    def with_retries(self, attempt: Callable[[], T]) -> T:
        """Call `attempt` again after each TransientError, until the retries run out."""

        def pause(state: Any) -> float:
            return state.outcome.exception().wait or self.backoff * 2 ** (state.attempt_number - 1)

        def announce(state: Any) -> None:
            log.info("%s; trying again in %.3g s", state.outcome.exception(), state.upcoming_sleep)

        return tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            stop=tenacity.stop_after_attempt(self.retries + 1),
            wait=pause,
            before_sleep=announce,
            reraise=True,
        )(attempt)

    @contextmanager
    def open(self, url: str, method: str = "GET", **options: Any) -> Iterator[requests.Response]:
        """One successful reply. Any failure, in reading it too, is Refused or a TransientError."""
        place = shown(url)
        try:
            with self._session.request(
                method, url, stream=True, timeout=self.timeout or None, **options
            ) as reply:
                if not reply.ok:
                    problem = f"{place}: HTTP {reply.status_code} {excerpt(reply.text)}".strip()
                    if reply.status_code not in BUSY:
                        raise Refused(problem, reply.status_code)
                    raise TransientError(problem, _wait_asked_for(reply))
                yield reply
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise TransientError(f"{place}: {self._cause(error)}") from None

    def ask(self, url: str, read: Callable[[bytes], T], *, per_second: float, **options: Any) -> T:
        """A rate-limited service's reply, parsed by `read`, which may raise a TransientError."""

        def attempt() -> T:
            # Timed from the last reply, so that no delay on the way can bunch requests up.
            due = self._last_asked.get(per_second, 0) + 1 / per_second
            time.sleep(max(0, due - time.monotonic()))
            try:
                with self.open(url, **options) as reply:
                    return read(reply.content)
            finally:
                self._last_asked[per_second] = time.monotonic()

        return self.with_retries(attempt)

    def _cause(self, error: BaseException) -> str:
        # The libraries' own messages hold the whole address; the innermost error does not.
        while inner := error.__cause__ or error.__context__:
            error = inner
        if isinstance(error, TimeoutError):
            return f"no answer in {self.timeout:g} s"
        if isinstance(error, OSError) and error.strerror:
            return f"no connection ({error.strerror})"
        return f"the connection failed or was cut ({type(error).__name__})"
