"""UMLS through the UTS REST API, whose ranked search is the one that the paper uses."""

import hashlib
import json
import os
import time
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import urlopen

from platformdirs import user_cache_path

from data_prep.io.errors import UserError
from data_prep.io.files import expecting_layout, read_json, write_json
from nmt_simplify.lexical.lexicons.formats import UMLS_LANGUAGES
from nmt_simplify.lexical.lexicons.lexicon import Concept, Wording

KEY_VARIABLE = "UMLS_API_KEY"
# Not a setting, as a run folder from someone else could then send the key elsewhere.
URL_VARIABLE, _URL = "UMLS_API_URL", "https://uts-ws.nlm.nih.gov/rest"
_INTERVAL = 1 / 15  # seconds; the service allows 20 requests a second
_WAITS = (1, 4, 15)  # before each retry of a busy service
_TIMEOUT = 30


class UtsLexicon:
    """A lexicon that asks the UTS service for each term."""

    def __init__(self, lang: str, most: int) -> None:
        """`most` is the largest k in use: each further concept would cost a request."""
        self._url, self._language, self._most = service_url(), UMLS_LANGUAGES[lang], most
        self._cache = user_cache_path("nmt-simplify") / "uts"  # the data folder may be read-only
        self._next_request = 0.0

    def concepts(self, key: str) -> list[Concept]:
        if not key[0].isalpha():
            return []
        with expecting_layout(self._cache, f"Delete it, and check {URL_VARIABLE} if you set that."):
            found = self._get("search/current", string=key) or {"result": {"results": []}}
            hits = [hit for hit in found["result"]["results"] if hit["ui"] != "NONE"][: self._most]
            concepts = (Concept(hit["ui"], self._atoms(hit["ui"], hit["name"])) for hit in hits)
            return [concept for concept in concepts if concept.wordings]

    def continues(self, key: str) -> bool:
        """Return False, as a request for every phrase would be too slow, and would send whole sentences out."""
        return False

    def _atoms(self, concept: str, name: str) -> tuple[Wording, ...]:
        names, page, pages = [name] if self._language == "ENG" else [], 1, 1
        path = f"content/current/CUI/{quote(concept, safe='')}/atoms"
        while page <= pages and (found := self._get(path, language=self._language, pageNumber=page, pageSize=200)):
            flagged = ("obsolete", "suppressible")
            names += [
                atom["name"]
                for atom in found["result"]
                if all(str(atom.get(flag)).lower() != "true" for flag in flagged)
            ]
            page, pages = page + 1, int(found["pageCount"])
        return tuple(map(Wording, dict.fromkeys(names)))

    def _get(self, path: str, **parameters: str | int) -> Any:
        """The answer, or None for 404."""
        address = f"{self._url}/{path}?{urlencode(parameters)}"
        cached = self._cache / f"{hashlib.sha256(address.encode()).hexdigest()}.json"
        if not cached.exists():
            answer = self._request(address)
            self._cache.mkdir(parents=True, exist_ok=True)
            write_json(cached, answer)
        return read_json(cached)

    def _request(self, address: str) -> Any:
        key = api_key()
        for wait in (*_WAITS, None):
            time.sleep(max(0, self._next_request - time.monotonic()))
            self._next_request = time.monotonic() + _INTERVAL
            # No exception is chained or quoted here, as it may hold the address with the key.
            try:
                with urlopen(f"{address}&{urlencode({'apiKey': key})}", timeout=_TIMEOUT) as response:
                    return json.load(response)
            except HTTPError as error:
                status = error.code
            except (OSError, ValueError, HTTPException) as error:
                raise UserError(
                    f"No usable answer from {self._url} ({type(error).__name__}). Check the connection."
                ) from None
            if status == HTTPStatus.NOT_FOUND:
                return None
            if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                raise UserError(f"{self._url} refused the key in {KEY_VARIABLE}. Copy it again from your UTS profile.")
            if wait is None or (status != HTTPStatus.TOO_MANY_REQUESTS and status < HTTPStatus.INTERNAL_SERVER_ERROR):
                break
            time.sleep(wait)
        raise UserError(f"{self._url} answered with status {status}. Try again later: earlier answers are cached.")


def service_url() -> str:
    return (os.environ.get(URL_VARIABLE) or _URL).rstrip("/")


def api_key() -> str:
    if not (key := os.environ.get(KEY_VARIABLE, "").strip()):
        raise UserError(f"The UTS lexicon needs your UMLS licence's key. Put it in the variable {KEY_VARIABLE}.")
    return key
