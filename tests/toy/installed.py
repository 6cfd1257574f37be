"""The toy's own tests, which test_toy.py runs in the process that installs it."""

from django.core.management import call_command

from table.play import play_of
from tests.cast import Cast
from tests.transfer.support import exported, import_campaign


def test_its_models_pass_the_checks_and_match_its_migration(db):
    call_command("check")
    call_command("makemigrations", "toy", check=True, dry_run=True)


def test_a_roll_keeps_its_opponent_through_an_export(db):
    cast = Cast("toy")
    cast.add_opponent("Tom")
    cast.anna.roll("pounce", 1, target=cast.add_opponent("Tabby").pk)
    copy = import_campaign(exported(cast.campaign)).seat.campaign
    assert play_of("toy").aimed_at(copy.rolls.get()) == copy.cats.get(name="Tabby")
