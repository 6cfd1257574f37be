"""A recap's own words reach nobody but the GMs until they are shared, and nobody after they are taken back."""

import sqlite3
from contextlib import closing

from tests.pages.support import markdown, start
from tests.servers import ROOT, Server
from tests.table.routes import stock_up
from tests.table.tabs import Tab, element
from tests.table.test_secrets import MARKER, everything_on_the_display, everything_read_by, markers
from tests.transfer.support import exported, import_campaign

RELEASE = ROOT / "tests" / "fixtures" / "0.2.0"


def session_of(cast):
    start(cast)
    return cast.campaign.sessions.last()


def test_only_shared_words_are_read_or_copied(polymorph):
    cast, gm = polymorph, polymorph.gm
    stock, session = stock_up(cast), session_of(cast)
    stock |= {"#session": session.number, "cursor": cast.campaign.seq}
    tab = Tab.of(cast.anna, "recap")

    def read():
        """By a player, in a page that stayed open, and in what the GM would pass on."""
        tab.poll()
        copied = element(gm.get("recap").text, "recap-text")
        found = [markers([("", text)]) for text in (tab.shown(), copied, markdown(gm, session.number))]
        assert found == [markers(everything_read_by(cast.anna, cast, stock))] * 3
        assert markers(everything_on_the_display(cast, stock)) == set()
        return found[0]

    gm.edit(session, recap=f"{MARKER}-first")
    assert read() == set() and f"{MARKER}-first" in gm.get("recap").text
    gm.edit(session, recap=f"{MARKER}-second", recap_shared=True)
    assert read() == {"second"}
    gm.edit(session, recap=f"{MARKER}-third")
    assert read() == {"third"}
    gm.edit(session, recap_shared=False)
    assert read() == set()
    gm.undo(gm.edit(session, recap_shared=True))
    assert read() == set()


def test_players_see_no_sign_of_a_draft_and_cannot_share_it(godbound):
    session, anna = session_of(godbound), godbound.anna
    tabs = [Tab.of(anna, "recap"), Tab.of(anna, "table"), Tab.of(anna, "sheet", anna.pk), Tab.display(godbound)]
    godbound.gm.edit(session, recap=MARKER)
    assert [tab.url for tab in tabs if tab.poll().keys() & {"html", "refresh"}] == []
    assert anna.post("edit", "gamesession", session.pk, "recap_shared", value="true").status_code == 403


def test_no_late_undo_shares_other_words(godbound):
    gm, session = godbound.gm, session_of(godbound)
    gm.edit(session, recap=f"{MARKER}, which is the name of the traitor in the keep")
    rewritten = gm.edit(session, recap="We crossed.")
    gm.edit(session, recap_shared=True)
    assert "In the way" in gm.refused("undo", rewritten.seq)
    taken_back = gm.edit(session, recap_shared=False)
    gm.edit(session, recap=MARKER)
    assert "In the way" in gm.refused("undo", taken_back.seq)


def test_a_draft_is_still_one_after_an_export(godbound):
    session = session_of(godbound)
    godbound.gm.edit(session, recap=MARKER)
    text = exported(godbound.campaign)
    copy = import_campaign(text).seat.campaign.sessions.get()
    assert (copy.recap, copy.recap_shared) == (MARKER, False)


def test_words_in_a_file_from_before_drafts_stay_shared(db):
    campaign = import_campaign((RELEASE / "polymorph-full.json").read_bytes()).seat.campaign
    assert [(bool(each.recap), each.recap_shared) for each in campaign.sessions.all()] == [(True, True), (False, False)]


def test_words_in_a_database_from_before_drafts_stay_shared(tmp_path):
    server = Server(tmp_path / "data").upgraded(RELEASE.name)
    with closing(sqlite3.connect(server.data / "gloaming.sqlite3")) as opened:
        assert set(opened.execute("SELECT recap != '', recap_shared FROM table_gamesession")) == {(1, 1), (0, 0)}


def test_spoilers_in_the_gms_words_are_covered(godbound):
    godbound.gm.edit(session_of(godbound), recap="<b>We</b> met ||the king\nand his <i>||.", recap_shared=True)
    page = godbound.anna.get("recap").text
    cover = '<span class="spoiler" role="button" tabindex="0" aria-label="Show the spoiler"><span>{}</span></span>'
    first, second = cover.format("the king"), cover.format("and his &lt;i&gt;")
    assert f"<p>&lt;b&gt;We&lt;/b&gt; met {first}</p><p>{second}.</p>" in page
    assert "||the king" in element(page, "recap-text")
