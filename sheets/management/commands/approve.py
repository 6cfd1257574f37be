from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from sheets.accounts import commands
from sheets.people import guests as names


class Command(BaseCommand):
    help = "Lets an account create campaigns where GLOAMING_CREATORS is 'approved'. Prints everyone approved."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="the account's user name")
        parser.add_argument("--revoke", action="store_true", help="take the approval back; campaigns stay")

    def handle(self, *args: Any, name: str | None, revoke: bool, **options: Any) -> None:
        if name:
            user = names.find(name)
            if user is None:
                raise CommandError(f"There is no account named {name}.")
            commands.approve(user, not revoke)
        elif revoke:
            raise CommandError("Name the account whose approval to take back.")
        for each in User.objects.filter(user_permissions__codename="add_campaign").order_by("username"):
            self.stdout.write(each.username)
