"""A GM's Table page is for everyone's eyes."""

import re
from html import unescape

import pytest

from tests.table.routes import KITS
from tests.table.tabs import Tab, element
from tests.table.test_secrets import MARKER, body, markers, secrets, set_the_scene


def asked_for_by(tab, **query):
    """What the page's own searches, folds and "older" buttons fetch."""
    for address in set(re.findall(r'(?:hx-get|data-editor)="([^"]+)"', tab.html)):
        address = unescape(address)
        yield address, body(tab.client.get(address + "&?"["?" not in address] + f"q={query['q']}"))


def test_it_shows_and_finds_no_secret(cast):
    set_the_scene(cast)
    cast.gm.do("create_character", surprise="1", name=f"{MARKER}-gm", seat="hidden")
    cast.gm.do("share", cast.gm.add("note", "A letter", gm_text=f"{MARKER}-gm").pk, shared="on")
    tab = Tab.of(cast.gm, "table")
    for number, _done in enumerate(secrets(cast)):
        frame = tab.poll().get("html", "")
        assert not markers([("", frame + tab.html)]) and "hushed" not in frame, number
    cast.anna.do("say", text=f"{MARKER}-open")
    tab.assert_follows()
    tab.load()
    fetched = dict(asked_for_by(tab, q=MARKER[:4]))
    assert len(fetched) >= 4 and markers([("page", tab.html), *fetched.items()]) == {"open"}
    assert 'name="secret"' not in tab.html and 'name="to"' not in tab.html and 'id="knocks"' not in tab.html


def test_a_players_table_page_keeps_their_secrets(cast):
    cast.anna.do("say", text=f"{MARKER}-owner", secret="on")
    html = Tab.of(cast.anna, "table").html
    assert MARKER in html and 'name="secret"' in html


def test_it_has_the_public_requests_and_questions(polymorph):
    gm, anna, boris = polymorph.gm, polymorph.anna, polymorph.boris
    public, *_asks = polymorph.ask("mental", anna, boris)
    secret, _ask = polymorph.ask("physical", anna, audience="secret")
    hushed, heard = boris.roll("mental", 1, secret="on"), anna.roll("mental", 1)
    html = Tab.of(gm, "table").html
    assert f"question-{heard.event.seq}-" in html and f"question-{hushed.event.seq}-" not in html
    assert not element(html, f"request-{secret.pk}")
    assert element(html, f"request-{public.pk}").count('class="verdict') == 1


def test_a_roll_that_answers_a_secret_request_says_where_it_went(cast):
    what = KITS[cast.system].asked[0]
    cast.ask(what, cast.anna, audience="secret")
    assert "Only the GM sees" in cast.gm.do("roll", cast.anna.pk, what=what, screen="table").text


@pytest.mark.parametrize("text", ["/w Анна run", "/gmroll d20"])
def test_it_sends_no_secret(godbound, text):
    assert "everyone reads this page" in godbound.gm.refused("say", text=text, screen="table")
