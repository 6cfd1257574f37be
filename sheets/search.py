"""What an event can be found by."""

from collections.abc import Iterator
from typing import Any

from sheets.models import Event


def folded(text: str) -> str:
    return text.casefold().replace("ё", "е")


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings([item for key, item in value.items() if key != "gm"])
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)


def search_text(event: Event) -> str:
    return folded("\n".join(_strings([event.author, event.subject, event.data])))
