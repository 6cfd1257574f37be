from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.crypto import get_random_string

from sheets.accounts import sessions
from sheets.models.campaign import CODE_ALPHABET
from sheets.people import guests as names


class Command(BaseCommand):
    help = "Gives an account a new random password, prints it, and signs the account out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the account's user name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = names.find(name)
        if user is None:
            raise CommandError(f"There is no account named {name}.")
        password = "-".join(get_random_string(4, CODE_ALPHABET.lower()) for _ in range(4))
        user.set_password(password)
        user.save(update_fields=["password"])
        sessions.end_all(user)
        self.stdout.write(password)
