"""Taking values out of a Foundry document, so that whatever was not taken can be kept as text."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from sheets.transfer import values
from sheets.transfer.foundry.markup import plain
from sheets.transfer.jsonfile import shown

FAR = 10**9


class Block:
    """Paths are dotted, as in Foundry: `flags.exportSource.system`."""

    def __init__(self, raw: Any, warnings: list[str], title: str = "") -> None:
        self.raw: dict[str, Any] = raw if isinstance(raw, dict) else {}
        self.warnings, self.title = warnings, title
        self.taken = {"computed"}

    def body(self, title: str = "") -> "Block":
        """Foundry 10 renamed `data` to `system`."""
        system = self.raw.get("system")
        return Block(system if isinstance(system, dict) else self.raw.get("data"), self.warnings, title)

    def peek(self, path: str) -> Any:
        found: Any = self.raw
        for key in path.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        return None if isinstance(found, str) and not found.strip() else found

    def take(self, path: str) -> Any:
        self.taken.add(path)
        return self.peek(path)

    def unreadable(self, path: str) -> None:
        self.taken.discard(path)
        message = _("%(what)s: “%(value)s” could not be read, so it was kept only as text.")
        what = f"{self.title} · {path}" if self.title else path
        self.warnings.append(message % {"what": what, "value": shown(self.peek(path))})

    def number(self, path: str, default: Any = 0) -> Any:
        found = values.whole(self.peek(path))
        if found is not None and abs(found) <= FAR:
            self.taken.add(path)
            return found
        if self.peek(path) is not None:
            self.unreadable(path)
        return default

    def flag(self, path: str) -> bool:
        try:
            found = values.flag(self.peek(path) or False)
        except values.BadValue:
            self.unreadable(path)
            return False
        self.taken.add(path)
        return found

    def line(self, path: str) -> str:
        """A name, which Foundry does not keep as HTML."""
        return "" if isinstance(self.peek(path), dict | list) else " ".join(str(self.take(path) or "").split())

    def text(self, path: str) -> str:
        return "" if isinstance(self.peek(path), dict | list) else plain(str(self.take(path) or ""))

    def rest(self) -> str:
        """Everything that is set and was not taken, a line each."""
        return "\n".join(self._lines(self.raw, ""))

    def _lines(self, value: Any, path: str) -> Iterator[str]:
        if path in self.taken or path.endswith(("Id", "_id")):
            return
        if isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
                yield from self._lines(item, f"{path}.{shown(key)}" if path else shown(key))
        elif value and values.whole(value) != 0 and (text := plain(str(value))) and text.lower() != "false":
            yield f"{path}: {'true' if value is True else text}"
