"""An aside, in any text, reaches only those who may edit that text."""

import re
from io import BytesIO

import pytest

from sheets.library.shelves import Shelf
from sheets.library.sources import Source
from sheets.library.spreadsheet import Spreadsheet
from sheets.models import Item, LibraryItem, LibraryTable, Tracker
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from table.godbound.downtime.models import Faction
from table.transfer import characters
from tests.table.tabs import Tab
from tests.table.test_foes import give
from tests.table.test_secrets import body
from tests.table.test_world import write
from tests.transfer.support import exported, import_campaign

SECRET = "xyzzy"
TEXT = f"Plainly %%{SECRET}\n[[Ford]] 1d7%% told"
OLD_NAME = "Rope %%b%% c"


def read(person, *pages):
    answers = [person.get(*each) for each in pages]
    assert {each.status_code for each in answers} == {200}
    return "".join(map(body, answers))


def found(person, words):
    return person.get("search", q=words, brief=1).text


def test_a_sheets_asides_are_for_its_player_and_the_gm(cast):
    gm, anna, boris = cast.gm, cast.anna, cast.boris
    ford, tab = write(gm, "Ford", shared=True), Tab.of(boris, "sheet", anna.pk)
    kinds = [model for model in SYSTEMS[cast.system].lists if "text" in model.editable]
    lines = [cast.add_row(model, character=anna.character, name="Rope", text=TEXT, pinned=True) for model in kinds]
    anna.edit(anna.character, description=TEXT, notes=TEXT), tab.poll()
    pages = [(name, anna.pk) for name in ("sheet", "sheet_reserve", "keep_copy", "export_character")]
    for page in (*pages, *(("editor", row.kind_name(), row.pk) for row in lines)):
        others = boris.get(*page)
        assert SECRET in read(anna, page) and not re.search(rf"{SECRET}|\b1d7\b", body(others)), page
    assert "Plainly" in tab.shown() and SECRET not in tab.shown() + read(gm, ("table",))
    assert "Plainly" in (paper := read(gm, ("print", anna.pk))) and SECRET not in paper
    for person, finds in ((gm, True), (anna, True), (boris, False)):
        hits = found(person, SECRET)
        assert ("Rope" in hits, "Ильза" in hits) == (finds, finds) and "Rope" in found(person, "plainly")
        assert ("Ильза" in read(person, ("page", ford.pk)).partition('id="backlinks"')[2]) == finds
        assert ("1d7" in person.get("find_on_sheet", anna.pk, q=SECRET).text) == finds
    assert boris.post("roll_in_text", "character", anna.pk, "description", roll="1d7").status_code == 404


def test_the_librarys_asides_are_for_the_gm(godbound):
    gm, anna = godbound.gm, godbound.anna
    entry = godbound.add_row(LibraryItem, name="Rope", text=TEXT, shown=True)
    table = godbound.add_row(LibraryTable, name="Weather", text=f"Rain {TEXT}\nRain again", shown=True)
    anna.do("copy_from_library", anna.pk, "item", entry.pk), anna.do("roll_table", table.pk)
    assert Item.objects.get(name="Rope").text == "Plainly  told" and table.table.lines[0].text.endswith("told")
    all_read = read(anna, ("library",), ("keep_copy", anna.pk), ("sheet", anna.pk), ("log",))
    assert "Plainly" in (offered := anna.get("library_matches", anna.pk, "item", q="Ro").text) and SECRET not in offered
    assert "Plainly" in all_read and SECRET not in all_read and SECRET in read(gm, ("library",))
    for name in ("Rope", "Weather"):
        assert name in found(gm, SECRET) and name not in found(anna, SECRET) and name in found(anna, "plainly")
    assert "Plainly" in (pack := gm.get("export_pack").text) and SECRET not in pack
    hidden = godbound.add_row(LibraryItem, text="%%plugh%%")
    pack = gm.post("export_pack", library_items=f"{entry.pk} {hidden.pk}").text
    assert "%%plugh%%" in pack and SECRET not in pack
    assert SECRET in gm.post("export_pack", library_items=entry.pk, asides=1).text


def test_recaps_factions_and_the_log_quote_no_aside(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    gm.do("start_session"), gm.edit(godbound.campaign.sessions.get(), recap=TEXT, recap_shared=True)
    page = write(gm, "Guild", shared=True, kind="faction")
    godbound.add_row(Faction, note=page, goal=TEXT, revealed=True)
    anna.do("use_gift", anna.pk, anna.add("gift", "Tide", text=TEXT).pk)
    gm.edit(foe := godbound.add_opponent("Ogre", essence=1), tactics=f"%%{SECRET}\n{SECRET}%%Flees")
    wave = anna.add("gift", "Wave", text=TEXT, roll="damage", dice="1d6", cost="")
    anna.do("use_gift", anna.pk, wave.pk, target=godbound.add_opponent("Rat").pk)
    gm.do("use_foe_power", give(gm, foe, "foepower", "Stomp", text=TEXT).pk, victim=anna.pk)
    claw = give(gm, foe, "foeattack", "Claw", text=TEXT)
    gm.do("roll_for_foe", foe.pk, what="attack", attack=claw.pk, victim=anna.pk)
    gm.do("roll_for_foe", foe.pk, what="tactics"), gm.do("reveal", gm.last_event.seq)
    assert not any(SECRET in str(each.data) for each in godbound.campaign.events.all())
    gm.edit(page, text=TEXT), gm.do("stage_text", "note", page.pk)
    for each in (("recap",), ("recap_file", 1), ("page", page.pk), ("log",), ("export_log",), ("table",)):
        assert "Plainly" in (text := read(boris, each)) and SECRET not in text, each


def test_a_gms_asides_stay_theirs_when_a_player_takes_the_character(polymorph):
    gm, boris, villain = polymorph.gm, polymorph.boris, polymorph.anna.character
    gm.do("give_character", villain.pk, seat="")
    padding = " and so on" * 60
    gm.edit(villain, notes=TEXT, description=f"%%{padding}{padding}%%")
    gm.edit(villain, description=f"%%{padding} {SECRET} {padding}%%")
    cut, rope = gm.edit(villain, description="Tall"), polymorph.add_row(Item, character=villain, name="Rope", text=TEXT)
    assert SECRET not in read(gm, ("keep_copy", villain.pk))
    boris.do("take_character", villain.pk)
    taken = gm.last_event
    assert SECRET not in read(boris, *((name, villain.pk) for name in ("sheet", "history", "export_character")))
    clash = boris.post("edit", "character", villain.pk, "notes", value="Mine", seen="Other", seen_at=cut.seq)
    assert clash.status_code == 409 and SECRET not in clash.text
    assert all("changed hands" in person.refused("undo", cut.seq) for person in (gm, boris))
    assert f"Rope: %%{SECRET}" in polymorph.anna.character.gm_notes
    gm.undo(taken), rope.refresh_from_db()
    assert (rope.text, polymorph.anna.character.gm_notes) == (TEXT, "")


def test_a_gms_aside_is_refused_in_every_text_that_a_player_edits(cast):
    gm, anna = cast.gm, cast.anna
    kinds = [model for model in SYSTEMS[cast.system].lists if "text" in model.editable]
    texts = [(cast.add_row(model, character=anna.character, name="Rope"), "text") for model in kinds]
    diary = write(anna, "Diary", shared=True)
    texts += [(anna.character, "description"), (anna.character, "notes"), (diary, "text"), (diary, "aliases")]
    for row, field in texts:
        anna.edit(row, **{field: "Tall %%mine%%"})
        for typed in (f"Tall %%mine%% {TEXT}", "Tall %%mine%% %%", f"Tall %%mine {SECRET}%%", TEXT):
            assert "would read the aside" in gm.refused("edit", row.kind_name(), row.pk, field, value=typed)
        gm.edit(row, **{field: "Short %%mine%% and pale"})
    anna.edit(anna.character, notes="100%% sure"), gm.edit(anna.character, notes="100%% sure, and wrong")
    assert "would read" in gm.refused("edit", "character", anna.pk, "notes", value=f"100%% sure {TEXT}")
    gm.edit(anna.character, gm_notes=TEXT), gm.edit(diary, gm_text=TEXT)


def test_a_page_from_before_a_player_took_the_sheet_brings_no_aside_back(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    gm.do("give_character", anna.pk, seat=""), gm.edit(anna.character, description=TEXT)
    anna.do("take_character", anna.pk)
    stale = {"value": TEXT.replace("Plainly", "Clearly"), "seen": TEXT, "seen_at": gm.last_event.seq, "keep": "mine"}
    assert "would read the aside" in gm.refused("edit", "character", anna.pk, "description", **stale)


def test_no_late_undo_hands_a_player_what_the_gm_wrote_meanwhile(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    anna.edit(anna.character, description="%%Mine%%"), gm.do("give_character", anna.pk, seat="hidden")
    hidden = gm.last_event
    gm.edit(anna.character, description="%%Mine%% Pale")
    written = gm.edit(anna.character, notes=TEXT)
    assert "changed hands" in gm.refused("undo", hidden.seq)
    gm.undo(written), gm.undo(hidden)
    anna.undo(anna.edit(anna.character, notes="%%Mine too%%"))
    assert (anna.character.description, anna.character.notes) == ("%%Mine%% Pale", "")


def test_notes_and_asides_come_back_from_the_party_together(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    anna.edit(anna.character, description="Tall %%a spy", notes="A debt")
    gm.do("give_character", anna.pk, seat="party"), gm.do("give_character", anna.pk, seat=anna.seat.pk)
    assert (anna.character.notes, anna.character.gm_notes) == ("A debt\n\nИльза: %%a spy%%", "")


def test_a_file_gives_its_owner_every_aside_back(polymorph):
    anna = polymorph.anna
    anna.edit(anna.character, description=TEXT, notes=TEXT), anna.add("item", "Rope", text=TEXT)
    Item.objects.filter(name="Rope").update(name=OLD_NAME)
    for route in ("export_character", "keep_copy"):
        twin = characters.read(BytesIO(read(anna, (route, anna.pk)).encode()), polymorph.campaign)
        assert (twin.character.description, twin.character.notes) == (TEXT, TEXT), route
        assert (OLD_NAME, TEXT) in [(each.name, each.text) for each in twin.lists[Item]]
    arrival = import_campaign(exported(polymorph.campaign))
    assert Item.objects.get(character__campaign=arrival.seat.campaign, name=OLD_NAME).text == TEXT


def test_a_line_that_hides_nothing_from_anyone_is_taken(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    for text in ("100%% sure", "50%% or 100%%", "Уплата %% по долгу", "%%%%%%"):
        anna.do("say", text=text), anna.edit(anna.character, name=text)
        assert text in polymorph.boris.get("log").text
    (
        anna.do("say", text="d% + d%"),
        anna.do("say", text=OLD_NAME, secret=1),
        anna.do("say", text=OLD_NAME, to=gm.seat.pk),
    )
    gm.edit(tracker := polymorph.add_row(Tracker, name="Air"), text="100%% at first", on=True)
    assert tracker.glimpse().text == "100%% at first" and "100%% at first" in gm.get("export_pack").text


def test_a_name_that_already_holds_the_marks_is_imported_and_edited(polymorph):
    gm = polymorph.gm
    shelf = Shelf.named(Viewer(polymorph.campaign, gm.seat), "libraryitem")
    listed = Spreadsheet(shelf, Source(f"name,group\n{OLD_NAME},{OLD_NAME}"))
    assert [each.name for each in listed.entries] == [OLD_NAME]
    entry = polymorph.add_row(LibraryItem, name=OLD_NAME, group=OLD_NAME)
    gm.edit(entry, name=f"{OLD_NAME}!"), gm.do("show_in_library", "libraryitem", group=OLD_NAME, shown=1)
    assert f"{OLD_NAME}!" in read(polymorph.anna, ("library",))


@pytest.mark.parametrize("to_the_stash", [False, True])
def test_a_things_asides_stay_with_its_giver(polymorph, to_the_stash):
    gm, anna, boris = polymorph.gm, polymorph.anna, polymorph.boris
    anna.do("hand", "item", anna.add("item", "Rope", text=TEXT).pk, recipient="stash" if to_the_stash else boris.pk)
    assert SECRET not in read(boris, ("sheet", boris.pk), ("history", boris.pk), ("export_character", boris.pk))
    assert anna.character.notes.startswith(f"Rope: %%{SECRET}")
    gm.undo()
    assert (anna.character.notes, Item.objects.get(name="Rope").text) == ("", TEXT)


def test_an_aside_is_refused_where_it_cannot_be_hidden(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    for text in (f"Hello %%{SECRET}%%", f"Hello %% {SECRET} %%", f"Room 3%%{SECRET}%%"):
        assert "cannot be hidden" in gm.refused("say", text=text)
        assert "cannot be hidden" in gm.refused("say", text=text, to=anna.seat.pk)
        assert "cannot be hidden" in gm.refused("edit", "character", anna.pk, "name", value=text)
    anna.edit(anna.character, description=TEXT), gm.do("give_character", anna.pk, seat="party")
    assert anna.character.description == "Plainly  told" and SECRET in anna.character.gm_notes
    for person in (gm, anna):
        assert "%% starts an aside" in person.refused("edit", "character", anna.pk, "notes", value=TEXT)
    gm.edit(anna.character, gm_notes=TEXT)


def test_an_editor_is_told_where_an_unclosed_aside_starts_to_hide(godbound):
    gm, page = godbound.gm, write(godbound.gm, "Ford", shared=True, text="A %%b%% c %%d")
    assert "readers get nothing from “%%b%% c %%d” on" in gm.get("page", page.pk).text
    assert "not closed" not in godbound.anna.get("page", page.pk).text
    gm.edit(page, text="A %%b%% c")
    assert "not closed" not in gm.get("page", page.pk).text
    gm.edit(page, gm_text="100%% a lie")
    assert "not closed" not in gm.get("page", page.pk).text
