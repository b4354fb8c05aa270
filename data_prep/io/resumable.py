"""An HTTP download that goes on where it was cut, in this run or a later one."""

import logging
import math
import time
from http import HTTPStatus
from pathlib import Path

import requests

from data_prep.io.progress import track

log = logging.getLogger(__name__)

_WAITS = (1, 2, 4, 8, 15)  # seconds before each new try; a try that gets further starts them over
_TIMEOUT = 60
_BLOCK = 2**16
_PASSING_ERRORS = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)


class ResumableDownload:
    """A downloader for pooch. Until a file is whole, its bytes stay beside `path`, with the version they are of."""

    def __init__(self, path: Path) -> None:
        self._part, self._version = (path.with_name(path.name + suffix) for suffix in (".part", ".part-version"))

    def __call__(self, url: str, destination: str, _: object) -> None:
        waits, furthest = iter(_WAITS), self._size()
        while True:
            try:
                self._fetch_the_rest(url)
                break
            except requests.RequestException as error:
                if self._size() > furthest:
                    waits, furthest = iter(_WAITS), self._size()
                if not _may_pass(error) or (wait := next(waits, None)) is None:
                    raise
                log.info("The download stopped at %.0f MB (%s). Trying again in %d s.", self._size() / 1e6, error, wait)
                time.sleep(wait)
        self._part.replace(destination)
        self._version.unlink()

    def _fetch_the_rest(self, url: str) -> None:
        headers = {"Accept-Encoding": "identity"}  # a range counts the bytes as they are sent
        if self._size() and self._version.exists() and (version := self._version.read_text()):
            # A server whose file has changed since sends all of the new one.
            headers |= {"Range": f"bytes={self._size()}-", "If-Range": version}
        with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as response:
            if "Range" in headers and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                self._part.unlink()
                self._fetch_the_rest(url)
                return
            response.raise_for_status()
            with self._part.open("ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as part:
                if not part.tell():
                    self._version.write_text(_version_of(response))
                blocks = math.ceil(int(response.headers.get("Content-Length", 0)) / _BLOCK)
                part.writelines(track(response.iter_content(_BLOCK), "downloading", blocks or None))

    def _size(self) -> int:
        return self._part.stat().st_size if self._part.exists() else 0


def _version_of(response: requests.Response) -> str:
    """What If-Range takes: a strong entity tag, or else a date. Without either, a download starts over."""
    if response.headers.get("Content-Encoding", "identity") != "identity":
        return ""
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified", "")


def _may_pass(error: requests.RequestException) -> bool:
    if isinstance(error, requests.HTTPError):
        return error.response is not None and error.response.status_code in _PASSING_STATUSES
    return isinstance(error, _PASSING_ERRORS)
