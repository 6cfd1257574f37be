import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext

MARKUP = '<img src=x onerror="alert(1)">'
ROLL = {"godbound": "strength", "polymorph": "mental"}


def html(response):
    assert response.status_code == 200
    return response.content.decode()


def text(response):
    """What the page's main part reads as."""
    main = html(response).partition("<main")[2].partition("</main>")[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", main)).split())


def queries(person, *route):
    html(person.get(*route))
    with CaptureQueriesContext(connection) as captured:
        html(person.get(*route))
    return len(captured)


def start(cast):
    cast.gm.do("start_session", present=[seat.pk for seat in cast.campaign.seats.all()])


def roll(cast, person, what="", **form):
    """Returns the roll's number in the journal."""
    seq = cast.campaign.seq + 1
    person.do("roll", person.character.pk, what=what or ROLL[cast.system], **form)
    return seq


def edit(person, row, field, value):
    person.do("edit", row.kind_name(), row.pk, field, value=value)


def darken(cast, by, reason=""):
    cast.gm.do("step", "polymorphsettings", cast.campaign.settings.pk, "darkness", by=by, reason=reason)


def markdown(person, number=1):
    return html(person.get("recap_file", number))
