from sheets.models.base import PAGE, ListRow, Row
from sheets.models.campaign import Campaign, Holder, Seat, Settings
from sheets.models.character import Character, Draft, Item, OnSheet, Portrait, SheetRow
from sheets.models.doors import Answer, Knock, Receipt
from sheets.models.journal import Audience, Change, Event

__all__ = [
    "PAGE", "Answer", "Audience", "Campaign", "Change", "Character", "Draft", "Event", "Holder", "Item", "Knock",
    "ListRow", "OnSheet", "Portrait", "Receipt", "Row", "Seat", "Settings", "SheetRow",
]  # fmt: skip
