"""The pictures of records, and who is served which."""

from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from sheets.models import Portrait
from tests.table.routes import picture
from tests.transfer.support import exported, import_campaign

pytestmark = pytest.mark.django_db


def upload(cast, row, size=(24, 32)):
    cast.gm.do("upload_picture", row.kind_name(), row.pk, picture=picture(size))
    row.refresh_from_db()
    return row.picture_id


def served(cast, pk):
    """The display is opened in the GM's own browser."""
    display = cast.gm.client.get(reverse("display_portrait", args=[cast.campaign.display_token, pk]))
    answers = {name: getattr(cast, name).get("portrait", pk) for name in ("gm", "anna", "boris")} | {"display": display}
    return {name for name, answer in answers.items() if answer.status_code == 200}


def test_a_pages_picture_is_served_to_those_who_may_read_the_page(godbound):
    gm, page = godbound.gm, godbound.gm.add("note", "The Regent")
    pk = upload(godbound, page)
    assert served(godbound, pk) == {"gm"}
    gm.do("share", page.pk, shared="on", seat=godbound.anna.seat.pk)
    assert served(godbound, pk) == {"gm", "anna"}
    gm.do("share", page.pk, shared="on")
    assert served(godbound, pk) == {"gm", "anna", "boris", "display"}
    gm.do("remove", "note", page.pk)
    assert served(godbound, pk) == {"gm"}


def test_a_foes_picture_is_served_once_it_is_revealed(cast):
    foe = cast.add_opponent("Wight")
    cast.gm.edit(foe, revealed=False)
    pk = upload(cast, foe)
    assert served(cast, pk) == {"gm"}
    cast.gm.edit(foe, revealed=True)
    assert served(cast, pk) == {"gm", "anna", "boris", "display"}


def test_a_picture_is_removed_and_brought_back(godbound):
    gm, page = godbound.gm, godbound.gm.add("note", "The Regent")
    pk = upload(godbound, page)
    gm.do("upload_picture", "note", page.pk, remove="1")
    page.refresh_from_db()
    assert page.picture_id is None
    gm.undo()
    page.refresh_from_db()
    assert page.picture_id == pk


def test_bad_uploads_are_refused(godbound):
    gm, page, clock = godbound.gm, godbound.gm.add("note", "The Regent"), godbound.gm.add("clock", "Tide", size=6)
    assert gm.post("upload_picture", "note", page.pk).status_code == 422
    assert gm.post("upload_picture", "note", page.pk, picture=BytesIO(b"words")).status_code == 422
    assert gm.post("upload_picture", "clock", clock.pk, picture=picture()).status_code == 404
    assert not Portrait.objects.exists()


def test_a_picture_is_large_enough_for_a_display_and_comes_back_from_an_export(godbound):
    page = godbound.gm.add("note", "The Regent")
    upload(godbound, page, (3840, 2160))
    image = bytes(page.picture.image)
    assert Image.open(BytesIO(image)).size == (1920, 1080)
    copy = import_campaign(exported(godbound.campaign)).seat.campaign
    assert bytes(copy.notes.get().picture.image) == image
    assert copy.events.last().changes.get().new == copy.notes.get().picture_id
