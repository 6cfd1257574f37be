"""What the generic tests need to know of the toy."""

from tests.table.routes import Kit


class ToyKit(Kit):
    asked = ("dare", "dare")
    other_rolls = ("pounce", "pounce")

    def stock(self, cast, stock):
        stock |= {"@what": "dare", "@step": "-stuffing"}
        stock["#failure"] = cast.anna.roll("dare", 6).event.seq
        stock["#harmful"] = cast.anna.roll("pounce", 1, target=stock["@opponent"], secret="on").event.seq

    def secrets(self, cast, opponent, marker):
        yield (roll := cast.gm.roll("pounce", 1, of=cast.anna, target=opponent.pk, secret="on"))
        yield cast.gm.do("apply", roll.event.seq)


def playtime(cast):
    gm, anna, cat = cast.gm, cast.anna, cast.add_opponent("Tom", lives=1)
    yield anna.edit(anna.stats, pluck=3)
    yield anna.add("ribbon", "Red", text="Frayed")
    yield cast.ask("dare", anna)
    yield (failed := anna.roll("dare", 6))
    yield anna.do("rescue", failed.event.seq)
    yield (pounce := anna.roll("pounce", 1, target=cat.pk))
    yield gm.do("apply", pounce.event.seq)
    cat.refresh_from_db()
    assert cat.is_down
    yield gm.do("mend")
