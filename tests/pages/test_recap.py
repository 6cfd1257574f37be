import pytest
from markdown_it import MarkdownIt

from table.polymorph.prices.models import Price
from table.recaps import evening
from table.recaps.recap import escaped
from tests import dice
from tests.pages.support import MARKUP, darken, edit, html, markdown, queries, roll, start, text


def test_a_godbound_evening_is_told_in_a_few_lines_with_the_awards_that_followed_it(godbound, faces):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    start(godbound)
    faces(20, 2, 15)
    for person in (anna, anna, boris):
        roll(godbound, person)
    anna.do("say", text="We go down.", character=anna.character.pk)
    gm.do("step_several", step="-hp", amount=99, characters=[boris.character.pk])
    gm.do("new_day")
    gm.do("end_session")
    gm.do("step_several", step="+xp", amount=3, characters=[anna.character.pk])
    anna.do("level_up", anna.character.pk, level=2, fact="Rang the bell")
    start(godbound)
    gm.do("end_session")
    gm.do("step_several", step="+xp", amount=50, characters=[anna.character.pk])

    assert anna.get("recap", session=1).context["recap"].text.splitlines() == [
        "The Salt Barrow · Game session 1", "",
        "• At the table: Анна, Boris", "",
        "What happened", "• Brann: Down", "• Brann: Back up", "• A new day",
        "• Ильза: Level 2 · Rang the bell", "",
        "Rolls to remember", "• Ильза: Strength · Success · natural 20", "",
        "Said at the table", "• Ильза: We go down.", "",
        "The party", "• Ильза: successful rolls 1 of 2 · XP +3", "• Brann: successful rolls 1 of 1",
    ]  # fmt: skip
    assert "XP +50" in markdown(anna, 2)


def test_a_polymorph_evening_is_told_in_the_campaigns_words(polymorph, faces):
    for word, name in {"darkness": "Dread", "twilight": "Dusk", "mental": "Wits"}.items():
        polymorph.gm.do("rename", word, value=name)
    start(polymorph)
    darken(polymorph, 3, "the door closes")
    faces(4)
    polymorph.anna.do("answer", roll(polymorph, polymorph.anna), question="price", answer="yes", note="the torch dies")
    darken(polymorph, -2)

    told = markdown(polymorph.boris)
    assert "**Dread**: 0 (Bright) at first, 3 (Dusk) at the highest, 1 (Bright) at the end" in told
    assert "Dusk · the door closes" in told
    assert "**Ильза**: Success at a price · the torch dies" in told
    page = text(polymorph.gm.get("recap"))
    assert "Dread over the evening" in page
    assert not any(word in page for word in ("Darkness", "Twilight", "Mental"))


def test_secrets_change_nothing_in_a_recap_or_a_chart_even_for_the_gm(cast, faces):
    gm, anna, boris = cast.gm, cast.anna, cast.boris
    start(cast)
    anna.do("say", text="1d20 in the open")
    anna.do("say", text="for everyone")

    def seen():
        return markdown(gm), markdown(anna), text(boris.get("recap")), gm.get("recap").context["luck"].tallies

    before = seen()
    for hidden in ({"secret": "on"}, {"blind": "on"}, {"to": boris.seat.pk}):
        anna.do("say", text="MARKER", **hidden)
        anna.do("say", text="1d12 MARKER", **hidden)
    faces(1, 1)
    roll(cast, anna, secret="on")
    roll(cast, anna, blind="on")
    edit(anna, anna.character, "notes", "MARKER")
    gm.do("add_opponents", name="MARKER")
    gm.do("add", "clock", name="MARKER", size=4)
    gm.do("add", "note", name="MARKER")
    gm.do("share", cast.campaign.notes.get().pk, seat=anna.seat.pk, shared="on")
    if foe := cast.campaign.foes.first():
        gm.do("roll_for_foe", foe.pk, what="morale")

    assert seen() == before
    assert "for everyone" in before[0]
    assert "MARKER" not in html(boris.get("recap")) + html(anna.get("recap"))


def test_what_was_voided_or_undone_is_not_told(godbound, faces):
    start(godbound)
    faces(20)
    godbound.gm.do("void", roll(godbound, godbound.anna))
    godbound.gm.do("step_several", step="+xp", amount=3, characters=[godbound.anna.character.pk])
    godbound.gm.do("undo", godbound.campaign.seq)
    assert "Ильза" not in markdown(godbound.gm)


def test_a_long_evening_still_fits_a_chat_and_says_what_it_leaves_out(godbound, faces, monkeypatch):
    start(godbound)
    godbound.anna.do("level_up", godbound.anna.character.pk, level=2)
    faces(*[20] * 15)
    for what in ("strength", "dexterity", "wisdom", "charisma", "spirit", "evasion", *["strength"] * 9):
        godbound.anna.do("roll", godbound.anna.pk, what=what)
        godbound.anna.do("say", text="word " * 300)
        godbound.gm.do("new_day")
    told = markdown(godbound.gm)
    assert len(told.splitlines()) < 45 and len(told) < 2000
    assert "Level 2" in told and "successful rolls 15 of 15" in told and "and 10 more in the log" in told
    assert "very long" not in told

    monkeypatch.setattr(evening, "MAX_ENTRIES", 6)
    told = markdown(godbound.gm)
    assert "successful rolls 2 of 2" in told and "only its latest entries are told: 6" in told


@pytest.mark.parametrize(
    "typed",
    [MARKUP, "[a](http://b.test)", "![a](b)", "**a** _b_ `c` ~~d~~", "# a", "- a", "+ a", "1. a", "2) a", "> a", "---",
     "&amp;", "a\\", "\\*a*", "<http://b.test>", "a | b"],
)  # fmt: skip
def test_escaped_text_reads_back_from_markdown_as_it_was_typed(typed):
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(f"- {escaped(typed)}")
    assert [token.tag for token in tokens if token.nesting == 1] == ["ul", "li", "p"]
    assert [(child.type, child.content) for child in tokens[3].children] == [("text", typed)]


def test_users_text_stays_text_on_the_page_and_in_the_file(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    edit(gm, polymorph.campaign, "name", MARKUP)
    edit(anna, anna.character, "name", MARKUP)
    for word in ("darkness", "twilight"):
        gm.do("rename", word, value="<img src=x>")
    start(polymorph)
    darken(polymorph, 3, MARKUP)
    anna.do("say", text=f"</textarea>{MARKUP}", character=anna.character.pk)

    assert "<img src=x" not in html(gm.get("recap"))
    assert MARKUP in text(gm.get("recap"))
    assert "<img" not in MarkdownIt("commonmark").render(markdown(gm))
    response = gm.get("recap_file", 1)
    assert response["Content-Type"] == "text/markdown; charset=utf-8"
    assert response["Content-Disposition"].endswith('Game session 1.md"')


def test_with_no_game_session_the_page_says_what_to_do_and_unknown_ones_are_not_found(cast):
    assert "Start a game session" in text(cast.gm.get("recap"))
    assert "No open rolls yet" in text(cast.anna.get("recap", dice="session"))
    assert cast.gm.get("recap_file", 1).status_code == 404
    assert {cast.gm.get("recap", session=bad).status_code for bad in ("1", "x", "9" * 30)} == {404}


def test_queries_do_not_grow_with_the_party_or_the_log(cast):
    def evening_of(people):
        start(cast)
        for person in people:
            dice.script(2)  # A face that asks a question would cost a player's page a query.
            roll(cast, person)
            person.do("say", text="hello")
        cast.gm.do("end_session")
        for person in people:
            person.do("add_to_sheet", person.character.pk, "item", name="Rope")
        number = cast.campaign.sessions.count()
        return queries(cast.gm, "recap"), queries(cast.anna, "recap"), queries(cast.gm, "recap_file", number)

    few = evening_of([cast.anna])
    assert evening_of([cast.add_player(f"P{place}", name=f"C{place}") for place in range(5)] * 2) == few


def test_two_heroes_with_one_name_stay_apart(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    boris.edit(boris.character, name="Ильза")
    start(godbound)
    anna.roll("strength", 15), boris.roll("strength", 2)
    gm.do("step_several", step="+xp", amount=3, characters=[anna.pk, boris.pk])
    assert anna.get("recap", session=1).context["recap"].text.splitlines()[-2:] == [
        "• Ильза (Анна): successful rolls 1 of 1 · XP +3",
        "• Ильза (Boris): successful rolls 0 of 1 · XP +3",
    ]


def test_a_death_is_among_what_happened(polymorph):
    polymorph.configure(game="mazes")
    polymorph.anna.edit(polymorph.anna.stats, hearts=0)
    start(polymorph)
    polymorph.anna.roll("door", 1, 1), polymorph.boris.roll("door", 1, 2)
    assert "What happened\n• Ильза: Death\n\n" in polymorph.anna.get("recap", session=1).context["recap"].text


def test_a_roll_on_a_table_is_no_attempt_and_is_told_by_its_result(polymorph):
    polymorph.configure(game="mazes")
    anna = polymorph.anna
    start(polymorph)
    anna.roll("mental", 2)
    anna.edit(anna.stats, hearts=0)
    polymorph.gm.do("apply", anna.roll("door", 2, 2).event.seq), anna.roll("door", 1)
    told = anna.get("recap", session=1).context["recap"].text
    assert "• Ильза: Death's Door · Marked\n• Ильза: Death's Door · Death\n" in told
    assert "successful rolls 1 of 1" in told


def test_a_price_with_no_words_is_not_told(polymorph, faces):
    start(polymorph)
    darken(polymorph, 3)
    faces(4)
    polymorph.anna.do("answer", roll(polymorph, polymorph.anna), question="price", answer="yes")
    polymorph.gm.do("call_price", Price.objects.get().pk)
    assert "price" not in markdown(polymorph.gm)


def test_a_fight_comes_before_its_falls_and_a_roll_is_remembered_once(godbound, faces):
    gm, imp = godbound.gm, godbound.add_opponent("Imp")
    start(godbound)
    gm.edit(godbound.anna.stats, hp=3), gm.do("set_round", round=1)
    godbound.anna.do("add_weapon", godbound.anna.pk, pattern="heavy")
    blow = {"weapon": godbound.anna.character.weapons.get().pk, "target": imp.pk}
    godbound.anna.roll("attack", 20, 8, **blow)
    gm.do("apply", godbound.anna.roll("attack", 20, 8, **blow).event.seq)
    gm.edit(godbound.anna.stats, hp=0), gm.do("set_round", round=0)
    told = gm.get("recap").context["recap"].text
    assert "• Fight: Imp\n• Ильза: Down\n" in told and "• Against: Imp (down)\n" in told
    assert told.count("natural 20") == 1 and "applied" not in told


def test_copies_are_counted_and_each_fight_is_named_for_its_foes(godbound, faces):
    gm = godbound.gm
    start(godbound)
    imps = [godbound.add_opponent(f"Imp {number}") for number in range(1, 9)]
    boss, hidden = godbound.add_opponent("Flood"), godbound.add_opponent("MARKER", revealed=False)
    for foe in (imps[0], boss, hidden):
        gm.do("set_round", round=1)
        faces(2)
        gm.do("roll_for_foe", foe.pk, what="attack", victim=godbound.anna.pk)
        gm.do("set_round", round=0)
    gm.edit(imps[1], hit_dice_left=0)
    told = gm.get("recap").context["recap"].text
    assert "• Against: Imp ×8 (1 down), Flood\n" in told
    assert "• Fight: Imp\n• Fight: Flood\n• The fight is over\n" in told
