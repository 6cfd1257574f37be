"""The one place that decides who gets a roll or a message. When in doubt, nothing is sent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules import dice as formulas
from sheets.inputs import Id, Refusal, is_on, is_secret, is_visible, read
from sheets.matching import name_key
from sheets.models import Audience, Campaign, Seat

# As Foundry and Roll20 spell them.
_ROLLS = {
    **dict.fromkeys(("gmroll", "gmr", "gr"), Audience.SECRET),
    **dict.fromkeys(("blindroll", "broll", "br"), Audience.BLIND),
}
_WHISPERS = ("w", "whisper")
_EVERY_GM = ("gm", "гм")
_COMMAND = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*[/／]\s*(?=\w)([^\W\d]*)\s*")
_QUOTED = re.compile(r'["“«\[]([^"”»\]]+)["”»\]]\s*')

_PRIVATE = (*_ROLLS, *_WHISPERS, "selfroll", "sr", "privateroll", "pr")
_RUSSIAN_KEYS = str.maketrans("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить")
_MISTYPED = "|".join((*_PRIVATE, *(word.translate(_RUSSIAN_KEYS) for word in _PRIVATE)))
# With the other layout on, the slash's key gives a full stop or a bar; with Shift, a comma or a question mark.
_SLIP = re.compile(rf"(?:(?P<slash>[/／\\]+)|[.,|?]) ?(?:{_MISTYPED})(?![^\W\d]|/)\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Send:
    """What was typed, less its command, and who gets it."""

    text: str
    audience: str
    to: Seat | None = None

    @property
    def reaches_players(self) -> bool:
        return not self.to.is_gm if self.to else self.audience == Audience.PUBLIC


def ticked(form: Any) -> str:
    """Give the audience of a roll button. While a whisper is chosen, it is secret."""
    if is_on(form, "blind"):
        return Audience.BLIND
    return Audience.SECRET if is_secret(form) else Audience.PUBLIC


def _chosen_reader(campaign: Campaign, form: Any) -> Seat | None:
    pk = read(Id(), form.get("to"))
    seat: Seat | None = campaign.seats.filter(pk=pk).first() if pk else None
    if pk and seat is None:
        raise Refusal(_("That person has left the table, so nothing was sent."))
    return seat


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a text into a name and the rest, as a name may have several words."""
    if quoted := _QUOTED.match(text):
        yield quoted[1], text[quoted.end() :]
    for gap in re.finditer(r"[,:]?(?:\s+|$)", text[:100]):
        yield text[: gap.start()], text[gap.end() :]


def _named_reader(campaign: Campaign, text: str) -> tuple[Seat | None, str]:
    """No seat stands for every GM."""
    seats, found = list(campaign.seats.all()), dict[Seat | None, str]()
    for name, rest in _readings(text):
        fitting: list[Seat | None] = [seat for seat in seats if name_key(seat.name) == name_key(name)]
        found |= dict.fromkeys([None] if name_key(name) in map(name_key, _EVERY_GM) else fitting, rest)
    if not found:
        message = _("Nothing was sent: no seat has that name. After /w, type one of these: %(names)s.")
        raise Refusal(message % {"names": ", ".join(["gm", *(seat.name for seat in seats if not seat.is_gm)])})
    if len(found) > 1:
        raise Refusal(_("Nothing was sent: that name fits two seats. Choose the reader in the whisper list instead."))
    return found.popitem()


def _names_a_reader(campaign: Campaign, text: str) -> bool:
    names = set(map(name_key, [*_EVERY_GM, "пь", *(seat.name for seat in campaign.seats.all())]))
    return any(name_key(name) in names for name, _rest in _readings(text))


def _refuse_slips(campaign: Campaign, text: str) -> None:
    """Refuse a text that holds a private command in a form or a place in which it would be read out."""
    for slip in _SLIP.finditer(text):
        before, rest = text[: slip.start()], text[slip.end() :]
        apart = before[-1:].isspace()
        after_dice = (apart or slip["slash"]) and formulas.looks_like_formula(before)
        meant = apart and (formulas.looks_like_formula(rest) or _names_a_reader(campaign, rest))
        if not is_visible(before) or after_dice or meant:
            message = _(
                "Nothing was sent: “%(slip)s” looks like a private command. "
                "It must come first, with a slash: /w NAME, /gmroll or /blindroll."
            )
            raise Refusal(message % {"slip": slip[0].strip()})


def _commanded(campaign: Campaign, text: str) -> Send | None:
    command = _COMMAND.match(text)
    if command is None or formulas.looks_like_formula(text):
        return None
    word, rest = command[1].casefold(), text[command.end() :]
    if word in _ROLLS:
        return Send(f"/roll {rest}", _ROLLS[word])
    if word not in _WHISPERS:
        message = _("Nothing was sent: “/%(word)s” is not a command here. These are: /r, /gmroll, /blindroll, /w NAME.")
        raise Refusal(message % {"word": command[1][:20]})
    reader, rest = _named_reader(campaign, rest)
    if _commanded(campaign, rest):
        raise _two_audiences()
    return Send(rest, Audience.WHISPER if reader else Audience.SECRET, reader)


def _two_audiences() -> Refusal:
    return Refusal(_("Nothing was sent: a whisper has one reader, and cannot also be blind or for someone else."))


def of_message(campaign: Campaign, form: Any, text: str) -> Send:
    """Secret stays on all evening, so it gives way to a whisper. Other choices must agree."""
    chips, reader = ticked(form), _chosen_reader(campaign, form)
    send = _commanded(campaign, text) or Send(text, Audience.WHISPER if reader else chips, reader)
    _refuse_slips(campaign, send.text)
    if (reader and reader != send.to) or (send.to and chips == Audience.BLIND):
        raise _two_audiences()
    return Send(send.text, Audience.BLIND) if chips == Audience.BLIND else send
