"""Who changed what, and taking it back."""

from datetime import timedelta

from django.utils import timezone

from sheets.models import Event
from sheets.records import history
from sheets.records.viewer import Viewer
from tests.cast import words_of


def note_changes(person):
    return [(change.old, change.new) for change in person.character.changes.filter(field="notes")]


def test_history_says_who_changed_what(godbound):
    anna = godbound.anna
    godbound.gm.edit(anna.stats, wisdom=9, armour="light", shield=True)
    anna.add("item", "Rope", quantity=4)
    page = words_of(anna.get("history", anna.pk).text)
    for line in (
        "Wisdom score: 13 → 9 GM",
        "Armour: no armour → light armour",
        "Shield: no → yes",
        "Item “Rope”: added Анна",
        "Item “Rope” · Quantity: 1 → 4",
    ):
        assert line in page


def test_history_pages_without_gaps(godbound, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    anna = godbound.anna
    made = [anna.edit(anna.stats, xp=xp).seq for xp in (1, 2, 3)]
    viewer = Viewer(godbound.campaign, anna.seat)
    first, before = history.of(viewer, anna.character)
    second, after_that = history.of(viewer, anna.character, before)
    assert [step.event.seq for step in first + second][:3] == made[::-1]
    assert (second[1].event.kind, second[1].may_undo, after_that) == ("create", False, None)


def test_undo_leaves_later_changes(godbound):
    anna, hero = godbound.anna, godbound.anna.stats
    score, wound = anna.edit(hero, wisdom=9), anna.step(hero, "hp", -3)
    anna.edit(hero, strength=18), anna.step(hero, "hp", -2)
    anna.undo(score), anna.undo(wound)
    assert (anna.stats.wisdom, anna.stats.strength, anna.stats.hp) == (13, 18, 7)
    assert anna.refused("undo", wound.seq) == "This has already been undone."


def test_undo_never_wipes_out_a_later_change_of_the_same_field(cast):
    anna = cast.anna
    first, second = anna.edit(anna.character, name="One"), anna.edit(anna.character, name="Two")
    anna.undo(first)
    assert anna.character.name == "Two"
    anna.undo(second)
    assert anna.character.name == "Ильза"


def test_an_undo_can_be_undone(cast):
    cast.anna.edit(cast.anna.character, name="One")
    cast.anna.undo(), cast.anna.undo()
    assert cast.anna.character.name == "One"


def test_undo_takes_back_what_followed_from_an_edit(godbound):
    anna = godbound.anna
    change = anna.edit(anna.stats, constitution=18)
    anna.step(anna.stats, "hp", -4)
    anna.undo(change)
    assert (anna.stats.hp, anna.stats.max_hp) == (5, 9)


def test_a_player_cannot_undo_what_only_the_gm_may_do(godbound):
    anna, gm = godbound.anna, godbound.gm
    refusal = gm.edit(anna.character.facts.first(), refused=True)
    gm.do("step_several", step="-hp", amount=1, characters=[anna.pk, godbound.boris.pk])
    for event in (refusal, gm.last_event, gm.edit(godbound.campaign, name="Other")):
        assert anna.post("undo", event.seq).status_code == 403
        assert anna.url("undo", event.seq) not in anna.get("history", anna.pk).text
    assert anna.post("undo", gm.edit(gm.add("clock", "Tide"), filled=1).seq).status_code == 404


def test_a_paragraph_typed_in_one_go_is_one_change(cast):
    for text in ("We", "We owe", "We owe the ferryman"):
        cast.anna.edit(cast.anna.character, notes=text)
    assert note_changes(cast.anna) == [("", "We owe the ferryman")]
    cast.anna.undo()
    assert cast.anna.character.notes == ""


def test_text_that_was_cut_or_typed_over_can_be_brought_back(cast):
    anna, text = cast.anna, "We owe the ferryman three silver and a song"
    for slip in ("x", "Something else altogether, and just about as long"):
        anna.edit(anna.character, notes=text)
        anna.edit(anna.character, notes=slip)
        anna.undo()
        assert anna.character.notes == text


def test_a_pause_or_another_writer_starts_a_new_change(cast):
    cast.anna.edit(cast.anna.character, notes="a")
    Event.objects.update(created=timezone.now() - timedelta(minutes=3))
    cast.anna.edit(cast.anna.character, notes="ab")
    cast.gm.edit(cast.anna.character, notes="abc")
    assert note_changes(cast.anna) == [("", "a"), ("a", "ab"), ("ab", "abc")]
