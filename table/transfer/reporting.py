"""The answer to an import: JSON lines of progress, and at last the outcome as HTML."""

import json
import logging
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.people import notices

News = Generator[dict[str, Any], None, None]  # The last has a `summary`: its outcome in plain words.

logger = logging.getLogger(__name__)


def answer(request: HttpRequest, news: News, *, saves: bool, **headers: str) -> StreamingHttpResponse:
    headers["X-Accel-Buffering"] = "no"
    return StreamingHttpResponse(_Report(request, news, saves), "application/x-ndjson", headers=headers)


def refused(refusal: Refusal) -> dict[str, Any]:
    summary = _("Your import failed. %(cause)s") % {"cause": refusal}
    return {"refusal": render_to_string("transfer/_refusal.html", {"refusal": refusal}), "summary": summary}


class _Report:
    """If its reader leaves, an import that saves goes on, and their next page says how it ended."""

    def __init__(self, request: HttpRequest, news: News, saves: bool) -> None:
        self._request, self._news, self._unheard = request, news, saves
        self._summary = ""

    def _next(self) -> dict[str, Any]:
        with translation.override(self._request.LANGUAGE_CODE):
            each = next(self._news, {})
        self._summary = each.pop("summary", self._summary)
        return each

    def __iter__(self) -> Iterator[str]:
        while each := self._next():
            yield f"{json.dumps(each)}\n"
            yield ""  # Sends it now.
        self._unheard = False

    def close(self) -> None:
        """Django calls this however the answer ends, even before its first line, and would swallow an error."""
        with closing(self._news), translation.override(self._request.LANGUAGE_CODE):
            unheard, self._unheard = self._unheard, False
            try:
                while unheard and self._next():
                    pass
            except Exception:
                logger.exception("An import failed after its page was closed.")
            if unheard:
                notices.leave(self._request, self._summary or _("Your import failed, and nothing was saved."))
