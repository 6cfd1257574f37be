"""Secret, Blind and a whisper cover the words that are typed into an action. And who names a price."""

import re

import pytest


@pytest.fixture(params=["secret", "blind", "to"])
def chip(request):
    return lambda cast: {request.param: cast.gm.seat.pk if request.param == "to" else "on"}


def reads(person, words):
    return any(words in entry for entry in person.log())


def test_a_purpose_a_reason_and_a_price_stay_with_their_writer_and_the_gm(polymorph, chip):
    polymorph.configure(game="mazes", darkness=2, treasure=3)
    gm, anna, boris, on = polymorph.gm, polymorph.anna, polymorph.boris, chip(polymorph)
    gm.do("start_session", present=[anna.seat.pk, boris.seat.pk])
    anna.do("spend", what="stars", character=anna.pk, purpose="hush-star", **on)
    anna.do("spend", what="treasure", purpose="hush-gold", **on)
    gm.step(polymorph.campaign.settings, "darkness", 1, reason="hush-dark", **on)
    seq = anna.roll("mental", 4).event.seq
    gm.do("answer", seq, question="price", answer="offer", note="hush-price", **on)
    assert "hush-price" in anna.get("sheet", anna.pk).text and "hush" not in gm.get("table").text
    anna.do("answer", seq, question="price", answer="yes")
    assert all(reads(anna, f"hush-{each}") and reads(gm, f"hush-{each}") for each in ("star", "gold", "price"))
    assert reads(gm, "hush-dark") and polymorph.campaign.prices.get().name == "hush-price"
    assert not reads(boris, "hush-") and "hush-" not in boris.get("recap", session=1).text and reads(boris, "Torchlit")
    assert gm.step(polymorph.campaign.settings, "darkness", 1, **on).is_public


def test_a_miracle_and_a_commitment_do_too_and_an_effect_is_refused(godbound, chip):
    anna, on = godbound.anna, chip(godbound)
    anna.do("commit", anna.pk, name="hush-point", duration="day", **on)
    anna.do("miracle", anna.pk, text="hush-miracle", **on)
    assert reads(anna, "hush-point") and reads(anna, "hush-miracle") and not reads(godbound.boris, "hush-")
    assert "everyone would see" in anna.refused("add_effect", "character", anna.pk, name="Unseen", **on)
    godbound.gm.do("add_effect", "foe", godbound.add_opponent("Wight", revealed=False).pk, name="Unseen", **on)


def test_each_of_those_controls_sends_the_chips(polymorph):
    polymorph.configure(game="mazes", darkness=3)
    gm, anna = polymorph.gm, polymorph.anna
    anna.roll("mental", 4)
    html = anna.get("sheet", anna.pk).text + gm.get("dashboard").text + gm.get("card", anna.pk).text
    for mark in ('class="spend"', 'id="question-', 'class="effect-form"', 'data-options="why"'):
        tags = re.findall(f"<[^<>]*{mark}[^<>]*>", html)
        assert tags and all("#secrecy" in tag for tag in tags), mark


def test_the_gm_offers_a_price_and_the_player_chooses(polymorph):
    polymorph.configure(darkness=3)
    gm, anna = polymorph.gm, polymorph.anna
    for said, kept in (("no", []), ("yes", ["The lantern cracks"])):
        seq = anna.roll("mental", 4).event.seq
        assert "Type what it costs" in gm.refused("answer", seq, question="price", answer="offer")
        assert anna.post("answer", seq, question="price", answer="offer", note="Nothing").status_code == 403
        for note in ("A slip", "The lantern cracks"):
            gm.do("answer", seq, question="price", answer="offer", note=note)
        assert "The lantern cracks" in anna.get("sheet", anna.pk).text and not reads(anna, "lantern")
        anna.do("answer", seq, question="price", answer=said)
        assert [each.name for each in polymorph.campaign.prices.all()] == kept
    assert reads(polymorph.boris, "The lantern cracks")
    assert "already" in gm.refused("answer", seq, question="price", answer="offer", note="Late")
