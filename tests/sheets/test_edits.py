"""Fields, steps and lists."""

import time

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from sheets.godbound.models import Hero
from sheets.inputs import MAX_ROWS, MAX_TEXT, Whole
from sheets.models import Item


def save(person, row, field, value, **form):
    return person.post("edit", row.kind_name(), row.pk, field, value=value, **form)


def test_numbers_are_read_as_people_type_them(godbound):
    anna, hero = godbound.anna, godbound.anna.stats
    typed = {" 3 ": 3, "+2": 2, "-1": -1, "−2": -2, "–3": -3, "— 4": -4, "1 00": 100, "1\u00a01": 11, "007": 7}
    for text, number in typed.items():
        anna.edit(hero, hp_bonus=text)
        assert hero.hp_bonus == number


def test_a_bad_score_is_refused_with_its_range_and_changes_nothing(godbound):
    anna = godbound.anna
    for text in ("99", "abc", "", "2", "19", "1.5", "1e1", "١٢", "1\0", "9" * 5000, "--5"):
        message = anna.refused("edit", "hero", anna.stats.pk, "strength", value=text)
        assert message == "Enter a whole number from 3 to 18."
    assert anna.stats.strength == 16


def test_a_far_limit_is_named_only_to_whoever_passes_it():
    for text, said in [*((bad, "0 or more") for bad in ("-2", "a few", "1.5")), ("9" * 13, "from 0 to 999999999")]:
        with pytest.raises(ValidationError, match=said):
            Whole(0, 999_999_999).clean(text)


def test_the_database_checks_ranges_too(godbound):
    for values in ({"strength": 99}, {"hp": -1}, {"armour": "paper"}):
        with pytest.raises(IntegrityError), transaction.atomic():
            Hero.objects.update(**values)


def test_bad_text_and_choices_are_refused(godbound):
    anna = godbound.anna
    for row, field, value, cause in [
        (anna.character, "name", "  ", "cannot be empty"),
        (anna.character, "name", "x" * 201, "the limit is 200"),
        (anna.character, "notes", "x" * (MAX_TEXT + 1), "the limit is 20000"),
        (anna.character, "name", "\0", "cannot be empty"),
        (anna.stats, "armour", "paper", "valid choice"),
        (anna.stats, "fray_dice", "4d6kh3", "plain dice"),
        (anna.stats, "fray_dice", "1d8-1d4", "plain dice"),
    ]:
        assert cause in anna.refused("edit", row.kind_name(), row.pk, field, value=value)


def test_long_text_is_kept_as_typed(cast):
    text = "\n  Я <b>\n" + "ё" * (MAX_TEXT - 9)
    cast.anna.edit(cast.anna.character, notes=text.replace("\n", "\r\n"))
    assert cast.anna.character.notes == text


def test_what_people_type_stays_text(godbound):
    anna, attack = godbound.anna, '"><script>x</script>'
    godbound.gm.do("rename", "essence", value=attack)
    godbound.gm.edit(anna.seat, name=attack)
    godbound.gm.edit(godbound.campaign, name=attack)
    anna.edit(anna.character, name=attack, description=attack, notes=attack)
    anna.do("use_gift", anna.pk, anna.add("gift", attack, text=attack, word=attack).pk)
    anna.roll("wisdom", named=anna.add("fact", attack).pk)
    anna.do("say", text=f"d6 {attack}")
    godbound.add_opponent(attack), godbound.gm.add("clock", attack, shown=True), godbound.ask("spirit", anna)
    pages = [godbound.gm.get(name) for name in ("dashboard", "table", "roster", "people", "settings", "recap")]
    pages += [anna.get(name, anna.pk) for name in ("sheet", "history", "manage_character", "print")]
    pages += [godbound.boris.get("sheet", anna.pk), anna.client.get(godbound.campaign.display_link)]
    for page in pages:
        assert "&lt;script&gt;x" in page.text and "<script>x" not in page.text


def test_saving_the_same_value_writes_nothing(cast):
    before = cast.anna.last_event
    assert cast.anna.edit(cast.anna.character, name="Ильза") == before


def test_edits_of_different_fields_both_hold(cast):
    character = cast.anna.character
    assert save(cast.anna, character, "notes", "Mine", seen="").status_code == 200
    assert save(cast.gm, character, "description", "Theirs", seen="").status_code == 200
    assert (cast.anna.character.notes, cast.anna.character.description) == ("Mine", "Theirs")


def test_the_later_writer_of_one_field_is_shown_the_other_version_and_chooses(cast):
    character = cast.anna.character
    save(cast.gm, character, "notes", "The GM's\nlines", seen="")
    response = save(cast.anna, character, "notes", "Mine", seen="")
    assert response.status_code == 409 and "s&#10;lines" in response.text and "Keep both" in response.text
    assert cast.anna.character.notes == "The GM's\nlines"
    assert save(cast.anna, character, "notes", "Mine", seen="The GM's\r\nlines").status_code == 200
    assert cast.anna.character.notes == "Mine"


def test_a_save_whose_reply_was_lost_is_no_conflict(cast):
    character = cast.anna.character
    save(cast.anna, character, "notes", "One", seen="")
    assert save(cast.anna, character, "notes", "One", seen="").status_code == 200


def test_damage_and_healing_stop_at_the_bounds(godbound):
    anna, hero = godbound.anna, godbound.anna.stats
    for by, amount, left in [(-1, 3, 6), (-1, "", 5), (1, " +99", 9), (-1, 99, 0)]:
        anna.step(hero, "hp", by, amount=amount)
        assert hero.hp == left
    assert anna.sheet.is_down and "HP 9 → 0" in godbound.boris.log()[0]
    assert "from 1 to 9999" in anna.refused("step", "hero", hero.pk, "hp", by=-1, amount="−3")


def test_a_number_typed_above_its_maximum_is_not_pulled_back(godbound):
    anna, hero = godbound.anna, godbound.anna.stats
    anna.edit(hero, hp=20)
    anna.step(hero, "hp", 1)
    anna.step(hero, "hp", -1)
    assert hero.hp == 19


def test_a_step_obeys_the_same_rules_as_an_edit(godbound):
    anna, hero = godbound.anna, godbound.anna.stats
    anna.step(hero, "constitution", 9)
    assert (hero.constitution, hero.hp) == (18, 11)


def test_routine_edits_stay_out_of_the_log(cast):
    before = cast.boris.log()
    cast.anna.add("item", "Rope", quantity=2)
    cast.anna.edit(cast.anna.character, description="Tall")
    assert cast.boris.log() == before


def tap(person, name, *args, headers, **form):
    return person.client.post(person.url(name, *args), form, headers={"HX-Request": "true", **headers})


def test_a_resent_tap_acts_once_but_another_seats_key_is_its_own(godbound):
    anna, key = godbound.anna, {"Gloaming-Key": "abc"}
    for person in (anna, anna, godbound.gm):
        assert tap(person, "step", "hero", anna.stats.pk, "hp", headers=key, by=-1).status_code == 204
    assert anna.stats.hp == 7


def test_a_resent_duplicate_makes_one_copy(cast):
    for _each in range(2):
        tap(cast.anna, "duplicate_character", cast.anna.pk, headers={"Gloaming-Key": "abc"})
    assert cast.campaign.characters.count() == 3


def test_a_refused_tap_does_not_use_up_its_key(cast):
    assert tap(cast.anna, "say", headers={"Gloaming-Key": "abc"}, text="2d0").status_code == 422
    tap(cast.anna, "say", headers={"Gloaming-Key": "abc"}, text="Hello")
    assert cast.anna.last_event.data["text"] == "Hello"


@pytest.mark.parametrize(("seconds", "status"), [(-1, 422), (3600, 204)])
def test_a_late_tap_never_fires(godbound, seconds, status):
    anna, until = godbound.anna, {"Gloaming-Until": str(int((time.time() + seconds) * 1000))}
    before = godbound.campaign.seq
    assert tap(anna, "roll", anna.pk, headers=until, what="wisdom").status_code == status
    assert tap(anna, "duplicate_character", anna.pk, headers=until).status_code == status
    assert godbound.campaign.seq == before + 2 * (status == 204)


def test_a_deleted_row_comes_back_with_what_was_being_typed(cast):
    anna = cast.anna
    rope = anna.add("item", "Silk rope")
    cast.gm.do("remove", "item", rope.pk)
    assert "Silk rope" not in anna.get("sheet", anna.pk).text
    assert anna.url("restore", "item", rope.pk) in anna.get("history", anna.pk).text
    anna.edit(rope, text="Fifty feet")
    anna.do("restore", "item", rope.pk)
    assert "Silk rope" in anna.get("sheet", anna.pk).text
    assert "Fifty feet" in anna.get("sheet_line", anna.pk, "item", rope.pk).text


def test_a_full_list_takes_no_more_by_any_road(godbound):
    anna = godbound.anna
    rope = anna.add("item", "Rope")
    anna.do("remove", "item", rope.pk)
    removal = anna.last_event
    Item.objects.bulk_create(Item(character=anna.character, name="Coin") for _each in range(MAX_ROWS - 1))
    anna.add("item", "The last")
    assert "its limit is 200" in anna.refused("add_to_sheet", anna.pk, "item", name="One more")
    assert "its limit is 200" in anna.refused("restore", "item", rope.pk)
    assert "its limit is 200" in anna.refused("undo", removal.seq)
    godbound.boris.add("item", "Another sheet's")
