"""A private send never becomes public."""

import re
from html.parser import HTMLParser

import pytest
from django.urls import resolve

from sheets.records.viewer import Viewer
from table.live.feed import Reading
from table.live.sight import Screen
from tests.cast import Person
from tests.table.tabs import Tab, element


class Rolling(HTMLParser):
    """What each button that rolls includes, itself or through the nearest element around it, as in htmx."""

    def __init__(self, html):
        super().__init__()
        self.around, self.included = [("", "")], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.around.append((tag, attrs.get("hx-include", self.around[-1][1])))
        route = tag == "button" and "hx-post" in attrs and resolve(attrs["hx-post"]).url_name
        if route in ("roll", "roll_for_foe", "say"):
            self.included.append(self.around[-1][1])

    def handle_endtag(self, tag):
        while self.around.pop()[0] != tag:
            pass


def readers(cast, text):
    people = {"gm": cast.gm, "anna": cast.anna, "boris": cast.boris}
    found = {name for name, person in people.items() if text in " ".join(person.log())}
    return found | ({"display"} if text in Tab.display(cast).html else set())


@pytest.mark.parametrize(
    ("typed", "form", "wanted"),
    [
        ("idol", {}, "gm anna boris display"),
        ("/r d20 idol", {}, "gm anna boris display"),
        ("/roll d20 idol", {"secret": "on"}, "gm anna"),
        ("/w gm I pocket the idol", {}, "gm anna"),
        ("\u200b/W ГМ: idol", {}, "gm anna"),
        *((f"/{word} 1d20 idol", {}, "gm anna") for word in ("gmroll", "gmr", "GR")),
        *((f"/{word} 1d20 idol", {"secret": "on"}, "gm") for word in ("blindroll", "broll", "br")),
        ("/gmroll1d20 idol", {"blind": "on"}, "gm"),
        ("/w boris idol", {"secret": "on"}, "anna boris"),
        ('/whisper "Boris" 2d6 idol', {}, "anna boris"),
        ("/w [Boris] idol", {}, "anna boris"),
    ],
)
def test_who_gets_it(godbound, typed, form, wanted):
    godbound.anna.do("say", text=typed, **form)
    assert readers(godbound, "idol") == set(wanted.split())
    assert "/" not in godbound.anna.last_event.data.get("text", "")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/selfroll 1d20", "“/selfroll” is not a command"),
        ("/ц gm idol", "“/ц” is not a command"),
        ("/w Nobody idol", "no seat has that name"),
        ("/w Bor idol", "no seat has that name"),
        ("/w", "no seat has that name"),
        ("/w gm", "Type a message"),
        ("/w Boris /gmroll d20", "one reader"),
        ("/gmroll idol", "neither a die nor a number"),
    ],
)
def test_what_is_not_understood_is_not_sent(godbound, typed, cause):
    assert cause in godbound.anna.refused("say", text=typed)


def test_a_name_of_several_words_is_read_whole_or_refused(godbound):
    godbound.gm.do("add_seat", name="Boris Lee")
    assert "fits two seats" in godbound.anna.refused("say", text="/w Boris Lee idol")
    godbound.anna.do("say", text="/w «boris  lee» idol")
    assert godbound.anna.last_event.data == {"text": "idol", "to": "Boris Lee"}


def test_nobody_is_offered_a_whisper_to_themselves(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    cursor, seats = gm.last_event.seq, {each.seat.pk for each in (gm, anna, boris)}
    reading = Reading(godbound.campaign, [cursor])  # One for all, as the hub has.
    for person, name in ((gm, "dashboard"), (anna, "table"), (boris, "table")):
        frame = reading.frame(Screen(name, Viewer(reading.campaign, person.seat)), "en", cursor, wanted=["seat"])
        for html in (frame["html"], person.get(name).text):
            assert set(map(int, re.findall(r'value="(\d+)"', element(html, "whisper")))) == seats - {person.seat.pk}


def test_every_gm_reads_a_whisper_to_gm(godbound):
    godbound.gm.do("add_seat", name="Second", gm="1")
    second = Person(godbound.campaign.seats.last())
    godbound.anna.do("say", text="/w gm idol")
    assert "idol" in second.log()[0]


def test_a_send_has_one_audience(godbound):
    anna, to = godbound.anna, godbound.boris.seat.pk
    for form in [
        {"text": "d20", "to": to, "blind": "on"},
        {"text": "/w Boris d20", "blind": "on"},
        {"text": "/blindroll d20", "to": to},
        {"text": "/w gm idol", "to": to},
    ]:
        assert "one reader" in anna.refused("say", **form)


def test_every_control_that_rolls_includes_the_secrecy_chips(cast):
    gm, anna = cast.gm, cast.anna
    cast.add_opponent("Wight")
    cast.ask("spirit" if cast.system == "godbound" else "mental", anna)
    pages = [gm.get("dashboard"), gm.get("table"), anna.get("table"), anna.get("sheet", anna.pk), anna.get("roster")]
    included = [found for page in pages for found in Rolling(page.text).included]
    assert len(included) > 30 and [each for each in included if "#secrecy" not in each] == []


def test_the_gms_secret_roll_for_someone_stays_off_the_display(godbound):
    _request, ask = godbound.ask("spirit", godbound.anna)
    godbound.gm.roll("spirit", 17, of=godbound.anna, ask=ask.pk, secret="on")
    assert readers(godbound, "17, needs") == {"gm", "anna"}


@pytest.mark.parametrize("to_all", [True, False])
@pytest.mark.parametrize("how", ["untick", "undo", "delete"])
def test_a_withdrawn_handout_leaves_no_title_behind(godbound, to_all, how):
    gm, anna = godbound.gm, godbound.anna
    gm.do("start_session")
    note, whom = gm.add("note", "The traitor is Oswin"), {} if to_all else {"seat": anna.seat.pk}
    gm.do("share", note.pk, shared="on", **whom)
    tab, others = Tab.of(anna, "sheet", anna.pk), Tab.of(godbound.boris, "table")
    assert "traitor" in tab.shown()
    match how:
        case "untick":
            gm.do("share", note.pk, **whom)
        case "undo":
            gm.undo()
        case "delete":
            gm.do("remove", "note", note.pk)
    tab.poll()
    assert "traitor" not in tab.shown() + anna.get("recap").text + gm.get("recap_file", 1).text
    assert readers(godbound, "traitor") == {"gm"} and "withdrawn" in " ".join(gm.log())
    assert bool(others.poll().keys() & {"html", "refresh"}) == to_all


def test_a_reveal_carries_the_roll_and_follows_it(godbound):
    gm, seq = godbound.gm, godbound.anna.roll("wisdom", 17, secret="on").event.seq
    for number in range(13):
        gm.do("say", text=f"Line {number}")
    gm.do("reveal", seq)
    display = Tab.display(godbound)
    newest = display.entries[max(display.entries)]
    assert all(part in newest for part in ("rolled", "17, needs 8", "Success", "revealed"))
    gm.do("void", seq)
    display.assert_follows()
    assert "voided" in display.entries[max(display.entries)]


def test_repeats_are_rolled_apart(godbound, faces):
    faces(1, 2, 3, 4, 6, 6)
    godbound.anna.do("say", text="3x2d6+1 arrows")
    assert "4, 8, 13" in godbound.anna.log()[0] and godbound.anna.last_event.data["runs"] == [2, 2, 2]


@pytest.mark.parametrize(
    "typed",
    [
        "\\w gm psst", "\\W Boris psst", " \\whisper gm psst", "\\gmroll d20", "\\br 1d20", "//w gm psst", "\\sr d20",
        ".ц пь psst", ".w gm psst", "\\ц гм psst", "|w gm psst", ".пькщдд 1в20", "?w gm psst",
        "/r 1d20 /w gm psst", "1d20 /w gm psst", "d20/w gm psst", "2d6+1 \\w Boris", "d20 /gmroll", "/r d20 adv/br",
        "1к20 .ц пь psst", "I lie /w gm psst", "stealth /gmroll 1d20", "/w Boris hi /w gm psst",
    ],
)  # fmt: skip
def test_a_slip_in_a_private_command_is_refused(godbound, typed):
    assert "Nothing was sent" in godbound.anna.refused("say", text=typed)


@pytest.mark.parametrize(
    "typed",
    ["w/ the rope", "and/or", "b/w Boris and me", "...whisper it", "\\o/", "try /w for that", "Ok. Whisper, Boris"],
)
def test_talk_with_a_slash_stays_talk(godbound, typed):
    godbound.anna.do("say", text=typed)
    assert typed in godbound.boris.log()[0]


def test_a_roll_button_is_secret_while_a_whisper_is_chosen(godbound):
    godbound.anna.roll("wisdom", 17, to=godbound.boris.seat.pk)
    assert readers(godbound, "Wisdom") == {"gm", "anna"} and godbound.anna.log()[0].endswith("secret")
