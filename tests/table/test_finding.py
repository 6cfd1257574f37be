"""The search in the bar: what it finds, where a hit leads, and what it keeps from whom."""

import re
from html import unescape
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from sheets.matching import Query
from sheets.models import LibraryItem
from sheets.records import log_index
from sheets.records.journal import writing
from table import log, search
from table.models import Note
from table.polymorph.prices import views as price_views
from tests.cast import words_of
from tests.transfer.support import exported, import_campaign

index_words = import_module("table.migrations.0013_index_words").index_words


def hits(person, text, **query):
    """The words and the address of each link."""
    html = person.get("search", q=text, brief=1, **query).text
    return [(words_of(inside), unescape(to)) for to, inside in re.findall(r'href="(.*?)">(.*?)</a>', html, re.S)]


def names(person, text, **query):
    return [words for words, _to in hits(person, text, **query)]


def entries(person, text, **query):
    return [int(to.partition("#entry-")[2]) for _words, to in hits(person, text, **query) if "#entry-" in to]


def chatter(person, count, text="Nothing"):
    with writing(person.seat) as pen:
        return [pen.event("say", text=text).seq for _each in range(count)]


def test_a_gift_that_is_only_on_a_sheet_is_found_until_it_goes(godbound):
    anna, boris = godbound.anna, godbound.boris
    gift = anna.add("gift", "Чёрный кинжал", text="Cuts shadows", word="Night")
    for text in ("черного кинжала", "shadow cuts", "night"):
        [(words, address)] = hits(boris, text)
        assert words == "Чёрный кинжал Ильза · Gift" and address.startswith(f"{anna.url('sheet', anna.pk)}?find=%D0%A7")
    anna.edit(gift, name="Knife")
    assert (names(boris, "кинжал"), len(names(boris, "knife"))) == ([], 1)
    anna.undo()
    assert (len(names(boris, "кинжал")), names(boris, "knife")) == (1, [])
    anna.do("remove", "gift", gift.pk)
    assert names(godbound.gm, "кинжал") == []


def test_every_match_in_a_name_comes_before_those_in_texts(cast):
    cast.gm.edit(cast.anna.character, description="Fond of quince")
    cast.boris.add("item", "Quince")
    assert [each.split()[0] for each in names(cast.gm, "qui")] == ["Quince", "Ильза"]
    assert "s: in the text" in cast.gm.get("search", q="qui").text


def test_no_secret_of_a_sheet_is_found(cast):
    gm, anna, boris = cast.gm, cast.anna, cast.boris
    anna.add("item", "Quince")
    gm.edit(anna.character, description="Medlar", notes="Sloe", gm_notes="Rowan")

    def found():
        readers = [(gm, {}), (anna, {}), (boris, {}), (gm, {"screen": "table"})]
        words = ("quince", "medlar", "sloe", "rowan")
        return ["".join(word[0] for word in words if hits(person, word, **query)) for person, query in readers]

    assert found() == ["qmsr", "qms", "qm", "qm"]
    assert hits(anna, "medlar rowan") == hits(boris, "medlar sloe", only="characters") == []
    type(anna.character).objects.filter(pk=anna.pk).update(hidden=True, seat=None)
    assert found() == ["qmsr", "", "", ""]
    type(anna.character).objects.filter(pk=anna.pk).update(deleted=True)
    assert found() == ["", "", "", ""]


@pytest.mark.parametrize(("name", "typed"), [("Old Lamp", "lam"), ("Старая Вера", "Bepa"), ("Мост 12", "мосты")])
def test_a_match_in_a_name_comes_first_however_many_texts_match(polymorph, name, typed):
    anna = polymorph.anna
    for model, owner in [(Note, {}), (LibraryItem, {}), (anna.character.items.model, {"character": anna.character})]:
        for number in range(7):
            polymorph.add_row(model, name=f"A{number}", text=name, **owner)
        polymorph.add_row(model, name=name, **owner)
    found = names(polymorph.gm, typed)
    assert len(found) == 3 * 6 and all(each.startswith(name) for each in found[:3])
    assert all(each.startswith("All that were found") for each in found[7::5])
    assert len(names(anna, typed, only="sheets")) == 8


def test_a_query_gives_the_letters_that_a_sort_key_would_have():
    spelt = [Query(text).in_sort_name for text in ("Bepa", "a lamp", "Патрии", "12", "%_")]
    assert spelt == [["bepa", "вера"], ["lamp"], ["патр"], ["12"], []]


def test_what_was_written_is_found_behind_any_number_of_entries(polymorph, faces, monkeypatch):
    monkeypatch.setattr(search, "BATCHES", (4, 8))
    anna, wanted = polymorph.anna, {}
    for text in ("The world is up", "d20 adv", "к% # без цели", "4d6k3"):
        anna.do("say", text=text)
        wanted[text] = [anna.last_event.seq]
    anna.do("say", text="The world is up", secret="on")
    chatter(anna, 15)
    assert {text: entries(polymorph.boris, text) for text in wanted} == wanted
    assert entries(anna, "adv") == wanted["d20 adv"] and len(anna.log(q="4d6k3", before=wanted["4d6k3"][0] + 1)) == 1


def test_a_message_is_not_buried_under_rolls_that_show_its_words(godbound):
    [wanted] = chatter(godbound.boris, 1, "Success!")
    rolls = [godbound.anna.roll("wisdom", 19).event.seq for _each in range(7)]
    assert entries(godbound.anna, "success") == [*rolls[:1:-1], wanted]


def test_a_players_free_dice_are_their_characters_and_their_messages_their_own(cast):
    anna = cast.anna
    anna.do("say", text="2d6"), anna.do("say", text="Hello"), cast.gm.do("say", text="3d6")
    [entry] = anna.log(character=anna.pk, q="d6")
    assert "2d6" in entry and anna.log(q="Ильза 2d6") == [entry] and anna.log(q="Ильза hello") == []


def test_a_price_is_found_while_it_waits_by_the_gm_alone(polymorph, monkeypatch):
    monkeypatch.setattr(price_views, "PAGE_SIZE", 1)
    gm, anna, rolls = polymorph.gm, polymorph.anna, []
    gm.step(polymorph.campaign.settings, "darkness", 3)
    for _each in range(3):
        rolls.append(anna.roll("mental", 4).event.seq)
        anna.do("answer", rolls[-1], question="price", answer="yes")
    prices = list(polymorph.campaign.prices.all())
    for price in prices:
        gm.edit(price, name="Quince")
    links = sorted((to for _words, to in hits(gm, "quince")), key=lambda to: int(to.rpartition("-")[2]))
    found = dict(zip(prices, links, strict=True))
    assert all(f'id="price-{price.pk}"' in gm.client.get(to).text for price, to in found.items())
    assert hits(anna, "quince") == hits(gm, "quince", screen="table") == []
    gm.do("void", rolls[0]), gm.do("call_price", prices[1].pk)
    assert [to for _words, to in hits(gm, "quince") if "#price" in to] == [found[prices[2]]]


def test_a_hit_opens_the_log_there_and_the_gap_fills_with_nothing_lost(godbound, monkeypatch):
    def numbers(html):
        return [int(seq) for seq in re.findall(r'data-seq="(\d+)"', html)]

    monkeypatch.setattr(log, "AROUND", 2)
    anna, boris = godbound.anna, godbound.boris
    [wanted] = chatter(boris, 1, "Quince")
    boris.do("say", text="Medlar", secret="on")
    later = chatter(boris, 2 * log.PAGE_SIZE + 10)
    assert hits(godbound.gm, "quince")[0][1].startswith(anna.url("dashboard"))
    html = anna.client.get(hits(anna, "quince")[0][1]).text
    shown = numbers(html)
    assert shown[log.PAGE_SIZE :][:3] == [later[1], later[0], wanted] and "Medlar" not in html
    while gap := re.search(r'hx-get="([^"]*\?from=[^"]*)"', html):
        shown += numbers(html := anna.client.get(unescape(gap[1])).text)
    assert sorted(seq for seq in shown if seq > wanted) == later
    assert "log-gap" not in anna.get("table", at=later[-1]).text + anna.get("table", at="x").text


def test_stretches_of_the_log_lose_no_entry(polymorph, monkeypatch):
    monkeypatch.setattr(log_index, "SIZE", 4)
    monkeypatch.setitem(index_words.__globals__, "SIZE", 4)
    gm, anna = polymorph.gm, polymorph.anna
    gm.step(polymorph.campaign.settings, "darkness", 3)
    roll = anna.roll("mental", 4, secret="on").event.seq
    step = gm.step(polymorph.campaign.settings, "treasure", 1, reason="Medlar").seq
    first = chatter(anna, 5, "Sloe")
    gm.do("reveal", roll)
    reveal = gm.last_event.seq
    chatter(anna, 9)
    anna.do("answer", roll, question="price", answer="yes", note="Quince")  # Long after its stretch was stored.
    last = chatter(anna, 1, "Sloe")

    def found(text):
        return [int(seq) for seq in re.findall(r'data-seq="(\d+)"', anna.get("log", q=text).text)]

    assert (found("quince"), found("medlar"), found("sloe")) == ([reveal, roll], [step], [*last, *first[::-1]])
    campaign = polymorph.campaign
    assert campaign.events.filter(log_index.may_hold(campaign, ["medlar"])).count() < 2 * log_index.SIZE
    numbers = list(campaign.stretches.order_by("number").values_list("number", flat=True))
    assert numbers == list(range(campaign.seq // 4))
    assert import_campaign(exported(campaign)).seat.campaign.stretches.count() >= len(numbers) - 1
    campaign.stretches.all().delete()
    index_words(apps, SimpleNamespace(connection=connection))
    assert campaign.stretches.count() == len(numbers) and found("quince") == [reveal, roll]
