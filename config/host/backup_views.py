"""Making, downloading and restoring backups from the host's page."""

from datetime import timedelta
from functools import wraps
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.management import CommandError
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config import environment
from config.host import pausing
from config.host.access import View, host_only
from config.host.repeats import acts_once
from config.host.views import back
from config.storage import backups, listing, restoring
from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.people import clearing
from sheets.people.access import load_user
from sheets.records.journal import wake


def on_backups(view: View) -> View:
    """Admit only the host, and tell them on their page why a view failed."""

    @host_only
    @wraps(view)
    def explained(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            if connection.vendor != "sqlite":
                raise Refusal(_("With PostgreSQL, Gloaming makes no backups. Use pg_dump and pg_restore."))
            return view(request, **kwargs)
        except (CommandError, Refusal) as error:
            return back(request, error)
        except OSError as error:
            return back(request, _("Cannot use the data folder (%(cause)s).") % {"cause": error.strerror})

    return explained


def _named(name: str) -> listing.Backup:
    if not (backup := listing.find(name)):
        raise Refusal(_("That backup is no longer there. Choose another."))
    return backup


def _sent(path: Path) -> FileResponse:
    return FileResponse(path.open("rb"), as_attachment=True, filename=f"gloaming-{path.name}")


@require_POST
@on_backups
@acts_once
def make(request: HttpRequest) -> HttpResponse:
    backups.write(backups.folder() / f"manual-{backups.stamp()}.zip")
    return back(request, _("The backup is made. It stays on this computer until you delete its file."))


@require_safe
@on_backups
def download_fresh(request: HttpRequest) -> FileResponse:
    return _sent(backups.rotate("downloaded"))


@require_safe
@on_backups
def download(request: HttpRequest, name: str) -> FileResponse:
    return _sent(_named(name).path)


@require_POST
@on_backups
def add(request: HttpRequest) -> HttpResponse:
    """Take a backup's file, and ask whether to restore it."""
    if not (upload := request.FILES.get("file")):
        raise Refusal(_("Choose a file first."))
    if not (backup := listing.add(upload)):
        export = restoring.export_in(upload)
        messages.info(request, str(restoring.unreadable(str(upload.name), export)))
        return redirect("import_campaign" if export == "campaign" else "host")
    return redirect("host_restore", backup.path.name)


@require_http_methods(["GET", "HEAD", "POST"])
@on_backups
@acts_once
def restore(request: HttpRequest, name: str) -> HttpResponse:
    backup = _named(name)
    if request.method != "POST":
        load_user(request)
        later = Campaign.objects.filter(created__gte=backup.made + timedelta(seconds=1))  # It names a whole second.
        return render(request, "host/restore.html", {"backup": backup, "later": list(later.order_by("pk"))})
    # Clearing goes by a deleted campaign's id, and that may be the very one that the host wants back.
    with clearing.one_at_a_time, pausing.others_paused():
        watched = list(Campaign.objects.values_list("pk", flat=True))
        if restoring.restore(backup.path).new_key:
            # Django reads it at each use, so the backup's players are known at once.
            settings.SECRET_KEY = environment.secret_key(settings.GLOAMING_DATA)
        for pk in watched:
            wake(pk)
    return redirect(f"{reverse('host')}?restored")  # Not by a message, whose cookie has the old key's signature.
