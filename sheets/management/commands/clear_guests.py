from typing import Any

from django.core.management.base import BaseCommand

from sheets.accounts import sessions


class Command(BaseCommand):
    help = "Deletes guests who hold no seat, and dead sessions. A running server does this by itself, daily."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Guests deleted: {sessions.clear_guests()}")
