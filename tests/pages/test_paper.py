from sheets.models import Affliction, Gauge
from sheets.systems import SYSTEMS
from tests.pages.support import MARKUP, edit, html, queries, text


def lists(cast):
    """A gauge or an affliction is printed with the game's tracker or condition, not as a line."""
    return [model for model in SYSTEMS[cast.system].lists if model not in (Gauge, Affliction)]


def fill(cast, rows, name="Row"):
    for model in lists(cast):
        own = {"text": f"{name} text"} if model.editable else {"duration": "day"}
        model.objects.bulk_create(model(character=cast.anna.character, name=name, **own) for _ in range(rows))


def test_a_hero_is_printed_with_the_derived_numbers(godbound):
    page = text(godbound.anna.get("print", godbound.anna.character.pk))
    for line in ("Ильза", "HP 9 / 9", "AC 8", "Strength 16 +2 5+", "Charisma 8 −1 13+", "Constitution 13+", "Pilot"):
        assert line in page


def test_a_polymorph_sheet_has_its_own_chances_and_only_its_games_trackers(polymorph):
    basic = text(polymorph.anna.get("print", polymorph.anna.character.pk))
    assert "2–3 75% 50% (75%) 50%" in basic and "Danger 0" in basic and "Fire" in basic
    assert "Hearts" not in basic and "Tank" not in basic
    edit(polymorph.gm, polymorph.campaign.settings, "game", "mazes")
    mazes = text(polymorph.anna.get("print", polymorph.anna.character.pk))
    assert "Hearts 4 / 4" in mazes and "Stressed" in mazes and "Danger" not in mazes


def test_every_condition_is_printed(polymorph):
    anna = polymorph.anna
    polymorph.configure(game="mazes")
    anna.edit(anna.stats, wounded=True)
    assert "Marked Death's Door yes Wounded" in text(anna.get("print", anna.pk))
    assert "Marked Death's Door Wounded" in text(anna.get("print_blank"))


def test_an_artifact_is_printed_with_the_free_essence_that_its_reader_knows_of(godbound):
    anna = godbound.anna
    anna.add("artifact", "Lantern", essence=3)
    for named in ({"name": "Glow"}, {"secret_name": "Glare"}):
        anna.character.commitments.create(artifact="Lantern", duration="day", **named)
    own, others = (text(each.get("print", anna.pk)) for each in (anna, godbound.boris))
    assert "Lantern Essence 1 / 3" in own and own.count("· Lantern") == 2
    assert "Lantern Essence 2 / 3" in others and others.count("· Lantern") == 1


def test_a_blank_sheet_has_the_headings_and_nobodys_values(cast):
    page = text(cast.anna.get("print_blank"))
    assert {"godbound": "Strength Dexterity", "polymorph": "Expert 6 Generalist"}[cast.system] in page
    assert "Ильза" not in page and "None" not in page and "%" not in page


def test_private_notes_are_printed_only_for_their_owner_and_the_gm(cast):
    edit(cast.anna, cast.anna.character, "notes", "MARKER")
    people = (cast.anna, cast.gm, cast.boris)
    assert ["MARKER" in html(each.get("print", cast.anna.character.pk)) for each in people] == [True, True, False]


def test_every_list_is_printed_and_users_text_stays_text(cast):
    fill(cast, 1, MARKUP)
    for field in ("name", "description", "notes"):
        edit(cast.anna, cast.anna.character, field, MARKUP)
    response = cast.anna.get("print", cast.anna.character.pk)
    assert "<img src=x" not in html(response)
    assert text(response).count(MARKUP) == 3 + sum(1 + bool(model.editable) for model in lists(cast))


def test_a_games_own_trackers_and_conditions_are_printed(cast):
    character = cast.anna.character
    cast.campaign.trackers.create(name="Breath", high=6, start=2, on=True)
    for name in ("Soaked", "Cold"):
        cast.campaign.conditions.create(name=name, on=True)
    Gauge.objects.create(character=character, name="Breath", value=5)
    Affliction.objects.create(character=character, name="Cold")
    assert "Breath 5 / 6 Soaked yes Cold" in text(cast.anna.get("print", character.pk))
    assert "Breath Soaked Cold" in text(cast.anna.get("print_blank"))


def test_queries_do_not_grow_with_the_sheet(cast):
    fill(cast, 1)
    few = queries(cast.anna, "print", cast.anna.character.pk)
    fill(cast, 40)
    assert queries(cast.anna, "print", cast.anna.character.pk) == few


def test_control_characters_are_neither_stored_from_a_paste_nor_printed(cast):
    anna, pasted = cast.anna, "one\vtwo\fthr\x02ee\u2028four\x7f\tfive\x9d"
    anna.edit(anna.character, name=pasted, description=pasted)
    assert (anna.character.name, anna.character.description) == (
        "one two three four\tfive",
        "one\ntwo\nthree\nfour\tfive",
    )
    anna.character.items.create(name="Old", text=pasted)  # As an earlier release stored it.
    assert anna.get("print", anna.pk).text.count("one\ntwo\nthree\nfour\tfive<") == 2


def test_a_long_sheet_ends_in_no_empty_part(cast):
    def printed():
        return html(cast.anna.get("print", cast.anna.character.pk))

    assert "<h2>Notes</h2>" in printed()
    fill(cast, 25)
    assert "<h2>Notes</h2>" not in printed()
    edit(cast.anna, cast.anna.character, "notes", "Hemp is dear")
    assert "Hemp is dear" in printed()
