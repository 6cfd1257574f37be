"""Someone who joined again under another name asks for their seat, and the spare one goes."""

import re
from html import unescape

import pytest
from django.urls import reverse

from sheets.models import Draft, Seat
from table.models import Note
from tests.accounts.support import register, sign_in
from tests.cast import BORIS, Person, words_of
from tests.sheets.test_knocks import asking, door, offered
from tests.table.routes import KITS, knock_for
from tests.table.tabs import Tab


def spare_seat(cast):
    cast.gm.do("add_seat", name="Anna K")
    return Person(cast.campaign.seats.last())


def ask(cast, person):
    person.do("ask_for_seat", seat=cast.anna.seat.pk)
    return cast.campaign.knocks.last()


def let_in(cast, person):
    knock = ask(cast, person)
    for _tap in range(2):
        cast.gm.do("answer_knock", knock.pk, answer="yes", merging=person.seat.pk)


def seat_of(person):
    return person.user.holdings.get().seat


def test_the_invitation_still_leads_to_their_seat(godbound, client):
    campaign, anna = godbound.campaign, godbound.anna
    client.post(campaign.join_link, {"name": "Anna K"})
    assert "I have played here" in client.get(campaign.join_link, follow=True).text
    page = client.get(door(godbound), follow=True)
    assert offered(page) == ["Анна", "Boris"] and campaign.join_token not in page.text
    for _tap in range(2):
        waiting = client.post(anna.url("ask_for_seat"), {"seat": anna.seat.pk})["Location"]
    knock = campaign.knocks.get()
    assert knock.code in client.get(waiting).text and "as “Anna K”. That seat will go" in asking(godbound)
    godbound.gm.do("answer_knock", knock.pk, answer="yes", merging=campaign.seats.last().pk)
    assert client.get(waiting, follow=True).request["PATH_INFO"] == anna.character.get_absolute_url()
    assert [seat.name for seat in campaign.seats.all()] == ["GM", "Анна", "Boris"]
    assert offered(client.get(anna.url("other_seats"))) == ["Boris"]


def test_a_browsers_drafts_follow_only_a_seat_that_was_merged(godbound):
    spare, listing = spare_seat(godbound), reverse("sheets_to_keep")
    godbound.gm.do("answer_knock", ask(godbound, spare).pk, answer="no")
    assert spare.client.get(listing).json()["merged"] is None
    let_in(godbound, spare)
    ids = {"campaign": godbound.campaign.pk, "spare": spare.seat.pk, "seat": godbound.anna.seat.pk}
    assert spare.client.get(listing).json()["merged"] == {key: str(pk) for key, pk in ids.items()}
    assert godbound.anna.client.get(listing).json()["merged"] is None


def test_all_that_they_made_and_were_told_goes_with_them(cast):
    gm, anna, spare = cast.gm, cast.anna, cast.add_player("Anna K", **BORIS | {"name": "Stand-in"})
    spare.edit(spare.character, notes="My own notes")
    spare.do("add_page", name="My diary")
    spare.do("say", text="Whispered by me", to=cast.boris.seat.pk)
    cast.boris.do("say", text="Whispered to me", to=spare.seat.pk)
    spare.roll(KITS[cast.system].asked[0], 3, secret="on")
    gm.do("share", gm.add("note", "A letter").pk, shared="on", seat=spare.seat.pk)
    Draft.objects.create(seat=spare.seat, answers={"name": "Half made"})
    before, tabs = set(spare.log()), [Tab.of(gm, "dashboard"), Tab.wide(anna), Tab.display(cast)]
    ask(cast, spare)
    assert "Stand-in" in asking(cast)
    let_in(cast, spare)
    assert seat_of(spare) == anna.seat and not Seat.objects.filter(pk=spare.seat.pk)
    assert before < set(spare.log()) and "Whispered" not in "".join(gm.log())
    assert all(name in spare.get("world").text for name in ("My diary", "A letter"))
    assert "My diary" not in gm.get("world").text and Note.objects.get(name="My diary").author == anna.seat
    assert "My own notes" in spare.get("sheet", spare.pk).text and spare.character.companion
    assert spare.get("campaign")["Location"] == anna.character.get_absolute_url()
    assert Draft.objects.get(seat=anna.seat).answers == {"name": "Half made"}
    for tab in tabs:
        tab.assert_follows()


def test_a_page_that_both_seats_had_is_taken_back_in_one_tap(godbound):
    gm, spare = godbound.gm, spare_seat(godbound)
    letter = gm.add("note", "A letter")
    for person in (spare, godbound.anna):
        gm.do("share", letter.pk, shared="on", seat=person.seat.pk)
    let_in(godbound, spare)
    assert spare.get("world").text.count(letter.get_absolute_url()) == 1
    gm.do("share", letter.pk, seat=godbound.anna.seat.pk)
    assert "A letter" not in spare.get("world").text


def test_no_undo_gives_a_character_to_the_seat_that_went_or_to_the_party(godbound):
    gm, boris, spare = godbound.gm, godbound.boris, godbound.add_player("Anna K")
    gm.do("give_character", spare.pk, seat=boris.seat.pk)
    away = gm.last_event
    gm.do("give_character", boris.pk, seat="")
    spare.do("take_character", boris.pk)
    taken = gm.last_event
    let_in(godbound, spare)
    gm.undo(away)
    assert spare.character.seat == godbound.anna.seat
    gm.undo_together(taken)
    assert boris.character.is_ready_made and not boris.character.is_shared


def test_a_tap_that_is_sent_again_from_the_new_seat_acts_once(godbound):
    spare = spare_seat(godbound)
    spare.client.post(spare.url("say"), {"text": "Hello"}, headers={"Gloaming-Key": "1"})
    let_in(godbound, spare)
    spare.client.post(spare.url("say"), {"text": "Hello"}, headers={"Gloaming-Key": "1"})
    assert sum("Hello" in entry for entry in spare.log()) == 1


def test_a_seat_that_another_device_has_stays(godbound):
    boris, other = godbound.boris, Person(godbound.boris.seat)
    ask(godbound, other)
    assert "That seat stays" in asking(godbound)
    let_in(godbound, other)
    assert (seat_of(other), seat_of(boris), boris.character.seat) == (godbound.anna.seat, boris.seat, boris.seat)


def test_the_gm_is_asked_before_a_merge_and_at_no_other_time(godbound):
    gm, spare = godbound.gm, spare_seat(godbound)
    gm.edit(spare.seat, name='Anna "K"')
    knock_for(godbound, godbound.boris)
    ask(godbound, spare)
    (question,) = re.findall(r'"merging": \d+}. hx-confirm="([^"]*)"', gm.get("people").text)
    assert unescape(question).startswith('Merge “Anna "K"” into “Анна”?')
    assert "cannot be undone" in question and "whispers, private pages and notes" in question
    assert "your secrets too" in Person(godbound.boris.seat).get("other_seats").text


def test_a_seat_that_became_spare_after_the_gm_looked_is_not_merged(godbound):
    gm, anna, boris, other = godbound.gm, godbound.anna, godbound.boris, Person(godbound.boris.seat)
    boris.do("add_page", name="My diary")
    boris.do("say", text="Whispered by me", to=gm.seat.pk)
    knock = ask(godbound, other)
    assert "That seat stays" in asking(godbound)
    boris.user.holdings.all().delete()
    gm.do("answer_knock", knock.pk, answer="yes")
    assert seat_of(other) == anna.seat and boris.character.seat == boris.seat
    assert "My diary" not in anna.get("world").text and "Whispered" not in "".join(anna.log())
    assert "My diary" in Person(boris.seat).get("world").text


def test_a_refusal_leaves_them_where_they_are(godbound):
    spare = spare_seat(godbound)
    godbound.gm.do("answer_knock", ask(godbound, spare).pk, answer="no")
    assert "The GM refused" in spare.get("other_seats", asked=1).text and seat_of(spare) == spare.seat


def test_a_gm_never_loses_their_seat_by_a_request(godbound):
    gm, spare = godbound.gm, spare_seat(godbound)
    knock = ask(godbound, spare)
    gm.do("set_gm", spare.seat.pk, gm="1")
    assert "no longer waiting" in gm.refused("answer_knock", knock.pk, answer="yes")
    assert "You keep your own seat" in gm.client.post(door(godbound), {"seat": godbound.anna.seat.pk}).text


@pytest.mark.parametrize("asker", ["the guest", "the account"])
def test_signing_in_to_another_seat_withdraws_the_request(godbound, client, asker):
    account = type(client)()
    register(account)
    asks, sits = (client, account) if asker == "the guest" else (account, client)
    sits.post(godbound.boris.seat.link)
    knock = knock_for(godbound, godbound.anna, asks)
    sign_in(client)
    assert "no longer waiting" in godbound.gm.refused("answer_knock", knock.pk, answer="yes")
    assert "Brann" in words_of(client.get(reverse("home")).text)
