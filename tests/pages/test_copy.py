"""Keep a copy: what the file holds, for whom, within what size, and that it comes back as the character."""

import os
import re
import zipfile
from base64 import b64encode
from collections import Counter
from datetime import timedelta
from io import BytesIO
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import models
from django.utils import timezone
from django.utils.html import strip_tags

from sheets.inputs import Refusal
from sheets.library.shelves import kinds_of
from sheets.models import Campaign, Character, LibraryItem, LibraryTable, Portrait
from sheets.systems import SYSTEMS
from table.keeping import book
from table.keeping.controls import without_controls
from table.models import Illustration, Note
from table.transfer import characters
from tests.cast import words_of
from tests.table.routes import picture
from tests.table.tabs import Tab
from tests.transfer.support import import_campaign, import_character


def copy_of(person, whose=None):
    response = person.get("keep_copy", (whose or person).pk)
    assert response.status_code == 200
    return response.text


def body_of(html):
    """What is read, without the data for Import."""
    return html.partition("<body")[2].partition('<script type="module">')[0]


def write_page(person, name, text="", shared=False):
    person.do("add_page", name=name)
    person.edit(page := Note.objects.latest("pk"), text=text)
    if shared:
        person.do("share_own_page" if page.author_id else "share", page.pk, shared="on")
    return page


def fill_every_text(row):
    """Returns what it wrote."""
    fields = [row._meta.get_field(name) for name in row.editable if name not in row.gm_only]
    texts = {each.name: f"{row.kind_name()} {each.name} <&>" for each in fields if isinstance(each, models.TextField)}
    type(row)._base_manager.filter(pk=row.pk).update(**texts)
    return list(texts.values())


def test_it_holds_every_text_and_needs_nothing_outside_itself(cast):
    anna, gm = cast.anna, cast.gm
    lists = [model for model in SYSTEMS[cast.system].lists if model.editable]
    rows = [cast.add_row(model, character=anna.character) for model in lists]
    shelves = [model for model in kinds_of(cast.system).values() if not model.never_shown]
    entries = [cast.add_row(model, **{model.shown_when: True}) for model in shelves]
    texts = [text for row in (anna.character, *rows, *entries) for text in fill_every_text(row)]
    for number in range(13):  # A long list, whose groups a sheet loads only when they are opened.
        cast.add_row(lists[-1], character=anna.character, name=f"Line {number}.")
    anna.do("upload_portrait", anna.pk, picture=picture())
    gm.do("upload_picture", "note", write_page(gm, "Ford", "Knee deep.", shared=True).pk, picture=picture())
    gm.do("start_session"), anna.do("say", text="We cross at dawn."), gm.do("end_session")

    response = anna.get("keep_copy", anna.pk)
    assert unquote(response["Content-Disposition"]).endswith(f"Ильза {timezone.now():%Y-%m-%d}.html")
    body = body_of(response.text)
    texts += [*(row.name for row in (*rows, *entries)), "Line 12.", "Knee deep.", "We cross at dawn.", "Free dice"]
    assert [text for text in texts if text not in words_of(body)] == []
    assert body.count('src="data:image/webp;base64,') == 2 and "left out" not in body
    ids, links = re.findall(r' id="([^"]*)"', body), re.findall(r' href="([^"]*)"', body)
    assert len(ids) == len(set(ids)) and set(links) <= {f"#{each}" for each in ids}
    assert not re.findall(r'<(?:form|button|select|textarea)\b| hx-|="/', body)


def test_a_field_that_a_sheet_edits_is_read_in_the_copy(cast):
    """So one that is added later needs no work here."""
    anna = cast.anna
    stats, page = anna.stats, anna.get("sheet", anna.pk).text
    names = re.findall(rf'id="{stats.kind_name()}-{stats.pk}-(\w+)" data-save[^>]*data-number', page)
    values = {name: stats._meta.get_field(name).high - place % 2 for place, name in enumerate(names)}
    type(stats).objects.filter(pk=stats.pk).update(**values)
    shown = Counter(map(int, re.findall(r'<span class="value">([0-9]+)</span>', copy_of(anna))))
    assert values and Counter(values.values()) <= shown


def test_a_line_shows_the_fields_that_were_set(godbound):
    godbound.anna.add("gift", "Tide", price=7)
    words = words_of(body_of(copy_of(godbound.anna)))
    assert "Its own cost in gift points 7" in words.replace("its own", "Its own") and "amage dice" not in words


def test_links_lead_to_what_the_file_holds_and_are_words_otherwise(godbound):
    anna, gm = godbound.anna, godbound.gm
    text = "See [[Mill]], [[Mill#The wheel|wheel]], [[Ильза]], [[Brann]], [[Vault]] and <https://example.org/a>."
    ford = write_page(
        gm,
        "Ford",
        text,
        True,
    )
    mill = write_page(gm, "Mill", "## The wheel", shared=True)
    write_page(gm, "Vault")
    anna.edit(anna.character, notes="Back to [[Ford]] and [[Nowhere]].")
    body = body_of(copy_of(anna))
    links = {words_of(words): to for to, words in re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', body)}
    assert (links["Mill"], links["Ильза"]) == (f"#note-{mill.pk}", "#sheet")
    assert f'<h2 id="{links["wheel"][1:]}">The wheel</h2>' in body
    assert links["https://example.org/a"] == "https://example.org/a"
    assert body.count(f'href="#note-{ford.pk}"') >= 2 and not {"Brann", "Vault", "Nowhere"} & links.keys()
    assert "Brann , Vault" in words_of(body).replace("Brann,", "Brann ,")


def test_dice_spoilers_tables_and_a_pages_pictures_are_read_as_they_stand(godbound):
    anna, gm = godbound.anna, godbound.gm
    anna.add("item", "Flask", text="Burns for [[2d6|fire]] and 1d4 more."), anna.edit(anna.character, notes="Owes 3d6.")
    page = write_page(gm, "Ford", "Roll 1d8. ||A troll.|| ![[map.webp]] %%![[lair.webp]]%%", shared=True)
    for name in ("map", "lair"):
        image = Portrait.objects.create(campaign=godbound.campaign, image=name.encode())
        Illustration.objects.create(note=page, name=f"{name}.webp", picture=image)
    godbound.add_row(LibraryTable, name="Weather", text="1-3: Rain\n4: Fog\n5-6: 1d4 crows", shown=True)
    body = body_of(copy_of(anna))
    assert re.findall(r"image/webp;base64,(\w+)", body) == [b64encode(b"map").decode()]
    words = " ".join(strip_tags(body).split())
    assert [
        each for each in ("fire", "and 1d4 more.", "Owes 3d6.", "Roll 1d8. A troll.", "1d4 crows") if each not in words
    ] == []


def test_each_reader_gets_only_their_own_secrets_even_in_the_data_for_import(godbound):
    anna, boris, gm = godbound.anna, godbound.boris, godbound.gm
    anna.edit(anna.character, notes="xyzzy-notes"), gm.edit(anna.character, gm_notes="xyzzy-gmnotes")
    anna.do("commit", anna.pk, duration="scene", name="xyzzy-commitment", secret="on")
    write_page(anna, "xyzzy-diary", "xyzzy-diary")
    write_page(anna, "Journal", "xyzzy-journal %%xyzzy-aside%%", shared=True)
    gm.do("share", write_page(gm, "Letter", "xyzzy-letter").pk, shared="on", seat=anna.seat.pk)
    gm.edit(write_page(gm, "Ford", "%%xyzzy-gmaside%% [[xyzzy-name|there]]", True), gm_text="xyzzy-gmpart")
    write_page(gm, "xyzzy-hidden"), godbound.add_row(LibraryItem, name="xyzzy-library")
    gm.do("start_session"), gm.edit(godbound.campaign.sessions.get(), recap="xyzzy-draft")

    def secrets(person, whose):
        return set(re.findall(r"xyzzy-(\w+)", copy_of(person, whose)))

    shared_with_the_gm = {"notes", "commitment", "journal", "aside", "letter"}
    assert secrets(anna, anna) == {*shared_with_the_gm, "diary"}
    assert secrets(gm, anna) == shared_with_the_gm
    assert secrets(boris, anna) == secrets(gm, boris) == {"journal"}
    for player in ("", "hidden", gm.seat.pk):
        gm.do("give_character", anna.pk, seat=player)
        assert {"journal"} <= secrets(gm, anna) <= {"journal", "notes", "commitment"}, player


def test_a_sheet_that_is_played_alone_keeps_its_own_pages_and_library(godbound):
    gm = godbound.gm
    write_page(gm, "My ford"), godbound.add_row(LibraryItem, name="My rope"), godbound.add_opponent("Wight")
    gm.do("keep_opponent", godbound.campaign.foes.get().pk)
    Campaign.objects.update(solo=True)
    words = words_of(body_of(copy_of(gm, godbound.anna)))
    assert "My ford" in words and "My rope" in words


def test_a_link_that_seats_someone_is_left_out_wherever_it_was_pasted(godbound):
    anna, campaign = godbound.anna, godbound.campaign
    tokens = {"seat": anna.seat.token, "join": campaign.join_token, "display": campaign.display_token}
    links = " ".join(f"<http://gm.test/{kind}/{token}/>" for kind, token in tokens.items())
    anna.edit(anna.character, notes=links), write_page(anna, "Ways in", links)
    html = copy_of(anna)
    assert "gm.test/seat/…" in html and [token for token in tokens.values() if token in html] == []


def test_a_large_campaign_fits_and_says_what_was_left_out(godbound):
    anna, campaign, text = godbound.anna, godbound.campaign, "Жил-был " * 2400
    pictures = Portrait.objects.bulk_create(Portrait(campaign=campaign, image=os.urandom(400_000)) for _ in range(2))
    pages = [Note(name=f"Page {n}.", text=text, shared=True, shared_at=n) for n in range(150)]
    pages[-1].picture, pages[-2].text, pages[-2].picture = pictures[0], "See [[Page 0.]]", pictures[1]
    entries = [LibraryItem(name=f"Thing {n}.", text=text, shown=True) for n in range(20)]
    own = write_page(anna, "Diary", "Mine.")
    for row in (*pages, *entries):
        row.campaign = campaign
    Note.objects.bulk_create(pages), LibraryItem.objects.bulk_create(entries)
    anna.edit(anna.character, notes=f"{text}the end.")

    html = copy_of(anna)
    assert 4_900_000 < len(html.encode()) <= 5_000_000
    held, _notice, left_out = body_of(html).partition('id="left-out"')
    kept = len(re.findall(r"<h2>Page \d+\.</h2>", held))
    assert "the end." in held and f'id="note-{own.pk}"' in held and "Page 149." in held and "Thing 19." in held
    assert f"World: {150 - kept} Page {149 - kept}. ·" in words_of(left_out)
    assert "Pictures: 2 Page 149. · Page 148." in words_of(left_out) and "<span>Page 0.</span>" in held


def test_pictures_take_the_room_that_texts_leave_and_the_character_is_never_cut(godbound, monkeypatch):
    anna, gm = godbound.anna, godbound.gm
    anna.edit(anna.character, notes="My notes."), anna.do("upload_portrait", anna.pk, picture=picture())
    for name, size in (("Small", 1000), ("Large", 3_700_000)):
        image = Portrait.objects.create(campaign=godbound.campaign, image=bytes(size))
        Note.objects.filter(pk=write_page(gm, name, shared=True).pk).update(picture=image)
    body = body_of(copy_of(anna))
    assert body.count("data:image/webp") == 2 and words_of(body).count("Pictures: 1 Large") == 1
    monkeypatch.setattr(book, "MAX_BYTES", 1000)
    body = body_of(copy_of(anna))
    assert "My notes." in body and body.count("data:image/webp") == 1 and "World: 2" in words_of(body)


def test_import_gives_the_character_whole(cast, tmp_path):
    anna, gm = cast.anna, cast.gm
    anna.edit(anna.character, notes='</script><!-- <script id="gloaming-character">{}\n\u2028 Ёж & "co"')
    anna.add("item", "</SCRIPT>", text="<b>"), anna.do("upload_portrait", anna.pk, picture=picture())
    html, whole = copy_of(anna), characters.export(anna.character)
    assert len(re.findall("(?i)</script>", html)) == 2
    cut_inside_a_letter = html.encode()[: html.encode().rindex("Ильза".encode()) + 1]
    for file in (html, html.replace("\n", "\r\n").encode("utf-8-sig"), html.encode("utf-16"), cut_inside_a_letter):
        character, warnings = import_character(gm.seat, file)
        assert characters.export(character) == whole and len(warnings) == 1  # That it is there already.

    anna.do("import_character", file=SimpleUploadedFile("Ильза.html", html.encode()), confirm="on")
    assert characters.export(anna.seat.characters.latest("pk")) == whole
    (path := tmp_path / "Ильза 2027-01-02 (1).html").write_text(html, encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "party.zip", "w") as archive:
        archive.write(path, f"copies/{path.name}"), archive.writestr("templates/sheet.html", "<form></form>")
    for command, given in (("import_character", path), ("import_files", path), ("import_files", archive.filename)):
        Character.objects.update(name="Another")
        call_command(command, cast.campaign.pk, given)
        assert characters.export(Character.objects.latest("pk")) == whole, command


def test_a_file_that_is_no_whole_copy_is_refused_with_the_cause(godbound):
    html = copy_of(godbound.anna)
    for file, cause in (
        ("<!doctype html><p>Hi", "web page with no character"),
        (html.partition('"stats"')[0], "cut off"),
    ):
        with pytest.raises(Refusal, match=cause):
            characters.read(BytesIO(file.encode()), godbound.campaign)
    with pytest.raises(Refusal, match="holds one character, not a campaign"):
        import_campaign(html)


def test_a_device_learns_cheaply_that_nothing_has_changed(godbound, django_assert_max_num_queries):
    anna = godbound.anna
    url = anna.url("keep_copy", anna.pk)
    known = {"If-None-Match": anna.client.get(url)["ETag"]}
    with django_assert_max_num_queries(5):
        assert anna.client.get(url, headers=known).status_code == 304
    assert godbound.boris.client.get(url, headers=known).status_code == 200
    assert 'lang="ru"' in anna.client.get(url, headers={**known, "Accept-Language": "ru"}).text
    anna.edit(anna.character, notes="New.")
    assert anna.client.get(url, headers=known).status_code == 200
    anna.client.cookies["gloaming_theme"] = "light"
    assert '<html lang="en" data-theme="light">' in copy_of(anna)


def test_players_are_offered_a_copy_for_a_while_after_a_game_session(polymorph):
    anna, gm = polymorph.anna, polymorph.gm
    tab = Tab.of(anna, "sheet", anna.pk)

    def offered(person, *page):
        return re.findall(r'keep-offer.*?href="([^"]*)"', person.get(*page).text, re.S)

    gm.do("start_session")
    assert offered(anna, "table") == []
    gm.do("end_session"), tab.assert_follows()
    assert offered(anna, "table") == offered(anna, "reference") == [anna.url("keep_copy", anna.pk)]
    assert offered(gm, "dashboard") == offered(gm, "table") == []
    gm.undo(), tab.assert_follows()
    assert offered(anna, "table") == []
    gm.do("end_session")
    polymorph.campaign.events.update(created=timezone.now() - timedelta(days=1))
    assert offered(anna, "table") == []


def test_a_shared_recap_is_a_new_offer_and_taking_it_back_is_none(polymorph):
    anna, gm = polymorph.anna, polymorph.gm
    gm.do("start_session"), gm.do("end_session")
    tab, session = Tab.of(anna, "sheet", anna.pk), polymorph.campaign.sessions.get()

    def offer():
        tab.assert_follows()
        return re.search(r"keep-offer-[\d-]+", page := anna.get("table").text)[0], "The recap is ready" in page

    first = offer()
    gm.edit(session, recap="We crossed.")
    assert offer() == first and not first[1]
    gm.edit(session, recap_shared=True)
    second = offer()
    assert second[0] != first[0] and second[1]
    gm.edit(session, recap="We crossed the marsh.")
    assert offer() == second
    gm.edit(session, recap_shared=False)
    assert offer() == (second[0], False)


@pytest.mark.parametrize(
    ("html", "read"),
    [
        ('<p>a<form><input><button>Add</button></form><button hx-post="/x">b</button><i hidden>c</i></p>', "<p>a</p>"),
        ('<button class="roll" name="x" data-reads><i class="sr">Roll</i>9</button>', '<span class="roll">9</span>'),
        (
            '<p class="prose">a\n\n<button>2d6</button> &lt;b&gt;</p>',
            '<p class="prose">a\n\n<span>2d6</span> &lt;b&gt;</p>',
        ),
        ('<label><input type="checkbox" hx-post="/x" checked>Dazed</label>', '<span class="badge alarm">Dazed</span>'),
        ('<label><input type="checkbox" hx-post="/x">Dazed</label><label><input checked>+4</label>', ""),
        ('<a id="a" href="#b" title="&quot;">c</a>', '<a id="x-a" href="#x-b" title="&quot;">c</a>'),
    ],
)
def test_controls_vanish_or_become_words(html, read):
    assert without_controls(html, "x-") == read
