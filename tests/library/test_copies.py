"""From a sheet to the library, and from there to another sheet."""

import re

from sheets.godbound.models import LibraryArtifact, LibraryPower
from sheets.library.shelves import feeding
from sheets.models import LibraryItem
from sheets.systems import SYSTEMS
from tests.cast import words_of


def test_every_kind_of_line_goes_through_the_library_to_another_sheet(cast):
    anna, boris = cast.anna, cast.boris
    for model in (model for model in SYSTEMS[cast.system].lists if model.editable):
        kind = model.kind_name()
        line = model.objects.create(character=anna.character, name="Соль", text="Белая")
        assert anna.do("put_in_library", anna.pk, kind, line.pk).content.decode() == "Put in the library: Соль"
        assert anna.do("put_in_library", anna.pk, kind, line.pk).content.decode() == "Already in the library: Соль"
        entry = feeding(cast.system, kind).objects.get()
        offer = boris.get("library_matches", boris.pk, kind, q="сол").content.decode()
        assert boris.url("copy_from_library", boris.pk, kind, entry.pk) in offer
        boris.do("copy_from_library", boris.pk, kind, entry.pk)
        copied = boris.last_event
        cast.gm.edit(entry, text="Чёрная")
        assert [each.text for each in model.objects.filter(name="Соль")] == ["Белая", "Белая"]
        boris.undo(copied)
        assert model.objects.get(name="Соль") == line


def test_a_hidden_entry_is_neither_offered_nor_copied_nor_given_away_by_its_twin(godbound):
    anna = godbound.anna
    entry = LibraryItem.objects.create(campaign=godbound.campaign, name="Crown")
    assert words_of(anna.get("library_matches", anna.pk, "item", q="cro").content.decode()) == ""
    assert words_of(godbound.gm.get("library_matches", anna.pk, "item", q="cro").content.decode()) == "Crown hidden"
    for pk in (entry.pk, entry.pk + 1):
        answer = anna.post("copy_from_library", anna.pk, "item", pk)
        assert (answer.status_code, answer.content) == (404, b"That is no longer in the library.")
    assert anna.do("put_in_library", anna.pk, "item", anna.add("item", "Crown").pk).content.startswith(b"Put")


def test_a_sheet_gets_a_box_for_weapons_once_there_are_some_to_find(godbound):
    def sent():
        feed = godbound.anna.get("feed", screen="sheet", character=godbound.anna.pk, cursor=godbound.campaign.seq - 1)
        return feed.json().get("html", "")

    godbound.gm.do("add_to_library", kind="libraryweapon", name="Scythe")
    assert sent() == "" and "library-box" not in godbound.anna.get("sheet", godbound.anna.pk).content.decode()
    godbound.gm.do("show_in_library", "libraryweapon", shown="true")
    assert "library-box" in sent()


def test_an_artifact_travels_with_its_shown_powers(godbound):
    anna, boris = godbound.anna, godbound.boris
    horn = anna.add("artifact", "Horn", essence=3)
    anna.add("gift", "Blast", word="Horn", source="artifact", roll="damage", dice="2d8", points=2)
    anna.add("gift", "Curse", word="Horn", source="artifact")
    anna.add("gift", "Gore", word="Horn")
    anna.do("put_in_library", anna.pk, "artifact", horn.pk)
    godbound.gm.edit(LibraryPower.objects.get(name="Curse"), shown="")
    boris.do("copy_from_library", boris.pk, "artifact", LibraryArtifact.objects.get().pk)
    assert boris.character.artifacts.get().essence == 3
    assert list(boris.character.gifts.values_list("name", "roll", "dice", "points")) == [("Blast", "damage", "2d8", 2)]
    boris.undo()
    assert not boris.character.gifts.exists() and not boris.character.artifacts.exists()


def test_what_a_sheet_has_is_marked_and_only_things_are_copied_twice(godbound):
    anna, known = godbound.anna, {"campaign": godbound.campaign, "shown": True}
    sea, sky = (LibraryPower.objects.create(name="Storm", word=word, **known) for word in ("Sea", "Sky"))
    rope = LibraryItem.objects.create(name="Rope", **known)
    anna.add("gift", "storm", word="sea"), anna.add("item", "Rope")
    assert (
        words_of(anna.get("library_matches", anna.pk, "gift", q="sto").text)
        == "Storm Sea already on the sheet Storm Sky"
    )
    assert anna.do("copy_from_library", anna.pk, "gift", sea.pk).text == "Already on the sheet: Storm"
    anna.do("copy_from_library", anna.pk, "gift", sky.pk), anna.do("copy_from_library", anna.pk, "item", rope.pk)
    assert [each.word for each in anna.character.gifts.all()] == ["sea", "Sky"]
    assert anna.character.items.filter(name="Rope").count() == 2


def test_a_level_up_offers_the_gifts_that_a_hero_lacks_and_takes_them_in_one_step(godbound):
    anna = godbound.anna
    had, tide, _far, any_word, hidden = (
        LibraryPower.objects.create(campaign=godbound.campaign, name=name, word=word, shown=name != "Maw")
        for name, word in [("Storm", "Sea"), ("Tide", "SEA"), ("Dawn", "Sun"), ("Wrath", ""), ("Maw", "Sea")]
    )
    anna.add("word", "Sea"), anna.add("gift", "Storm", word="Sea")
    offer = anna.get("level_gifts", anna.pk).text
    assert re.findall("<b>(.*)</b>", offer) == ["Tide", "Wrath"] and "points to spend: 7" in words_of(offer)
    assert anna.refused("level_up", anna.pk, level=2, picked=[hidden.pk]) == "That is no longer in the library."
    anna.do("level_up", anna.pk, level=2, picked=[had.pk, tide.pk, any_word.pk], gift="Mine")
    assert [each.name for each in anna.character.gifts.all()] == ["Storm", "Tide", "Wrath", "Mine"]
    assert "Tide, Wrath, Mine" in anna.log()[0]
    anna.undo()
    assert (anna.stats.level, anna.character.gifts.count()) == (1, 1)
    anna.edit(anna.stats, gift_points_bonus=-9)
    assert "points overspent: 2" in words_of(anna.get("level_gifts", anna.pk).text)


def test_the_full_rules_show_what_level_and_armour_do_to_saves(godbound):
    anna = godbound.anna
    assert "Saves +1" not in words_of(anna.get("sheet", anna.pk).text)
    godbound.configure(full_rules=True)
    anna.edit(anna.stats, level=3, armour="medium", hardiness_hindered=True)
    page = words_of(anna.get("sheet", anna.pk).text)
    assert "Saves +1" in page and "Hardiness 15 30%" in page
    assert "16 − 3 (level) − (+2, Strength) − (−4, armour) = 15".lower() in page.lower()
