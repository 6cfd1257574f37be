"""The page on which a GM drops many files. They are sent twice, for the preview and with `confirm`."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from sheets.inputs import Refusal, is_on
from sheets.models import Seat
from sheets.people.access import key_of, load_viewer
from sheets.records.journal import Repeated, writing
from sheets.transfer.drop import Drop
from sheets.transfer.jsonfile import MAX_FILE, MAX_PIECE, MB
from sheets.transfer.members import Member
from sheets.views.pages import render_page
from table.transfer import bringing, reporting
from table.transfer.background import giving_way
from table.transfer.views import size_limit

# A drop holds one of the few request threads, and its documents in memory, for as long as it takes.
_one_at_a_time = threading.Lock()


@require_http_methods(["GET", "HEAD", "POST"])
def import_files(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    viewer = load_viewer(request, campaign_id, gm=True)
    assert viewer.seat
    if request.method != "POST":
        return render_page(request, viewer, "transfer/import_files.html", **size_limit(MAX_FILE))
    return reporting.answer(request, _news(request, viewer.seat), saves=is_on(request.POST, "confirm"))


@contextmanager
def _alone() -> Iterator[None]:
    if not _one_at_a_time.acquire(blocking=False):
        raise Refusal(_("Other files are being imported just now. Try again in a minute."))
    try:
        with giving_way():
            yield
    finally:
        _one_at_a_time.release()


def _news(request: HttpRequest, seat: Seat) -> reporting.News:
    drop = Drop(seat.campaign)
    try:
        with _alone():
            for percent, doing in drop.read(_uploads(request)):
                yield {"percent": percent, "text": doing}
            if is_on(request.POST, "confirm"):
                yield {"percent": 90, "text": _("Saving…")}
                page, counts = "transfer/_brought.html", _save(request, seat, drop)
            else:
                page, counts = "transfer/_drop_preview.html", bringing.counts(drop)
    except Refusal as refusal:
        yield reporting.refused(refusal)
    else:
        known = sum(there for _reader, _count, there in counts)
        summary = [_("The import is done") + ".", *(f"{reader.label}: {count}." for reader, count, _there in counts)]
        html = render_to_string(page, {"drop": drop, "counts": counts, "known": known})
        yield {"arrived": html, "summary": " ".join(summary)}


def _save(request: HttpRequest, seat: Seat, drop: Drop) -> list[Any]:
    if not (keys := request.POST.getlist("kinds")):
        raise Refusal(_("Tick at least one kind."))
    try:
        with writing(seat, key_of(request, seat)) as pen:
            return bringing.save(pen, drop, keys, skip=is_on(request.POST, "skip"))
    except Repeated:
        return []


def _uploads(request: HttpRequest) -> list[Member]:
    """The page sends all its files end to end as one `file`, and their paths and sizes as `listing`.

    A part for each would lose their folders, and hold a thousand temporary files open.
    """
    files: list[Any] = request.FILES.getlist("file")
    if not files:
        raise Refusal(_("Choose a file first."))
    if "listing" not in request.FILES:
        return [Member(file.name, file.size, partial(_piece, file, 0, file.size), chosen=True) for file in files]
    listing: Any = request.FILES["listing"]
    found, start = [], 0
    try:
        for name, size in json.loads(listing.read(MAX_PIECE)):
            if not isinstance(name, str) or type(size) is not int or not 0 <= size <= files[0].size - start:
                raise ValueError
            found.append(Member(name, size, partial(_piece, files[0], start, size), chosen="/" not in name))
            start += size
    except (TypeError, ValueError, RecursionError) as error:
        raise Refusal(_("The files did not arrive whole. Choose them again.")) from error
    return found


def _piece(whole: IO[bytes], start: int, size: int) -> IO[bytes]:
    piece = SpooledTemporaryFile(MB)  # noqa: SIM115
    whole.seek(start)
    for done in range(0, size, MB):
        piece.write(whole.read(min(MB, size - done)))
    piece.seek(0)
    return piece
