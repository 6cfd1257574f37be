"""What the commands on a whole character read."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from sheets.inputs import Whole
from sheets.models import Campaign, Seat


@dataclass(frozen=True)
class Player:
    """Who plays a character. With no seat it is ready-made, or hidden, or as a companion the whole party's."""

    seat: Seat | None = None
    companion: bool = False
    hidden: bool = False

    @property
    def seat_id(self) -> int | None:
        return self.seat.pk if self.seat else None


class PlayerForm(forms.Form):
    """Reads a Player. `seat` is a seat's id, "companion-" and an id, "party", "hidden", or empty for ready-made."""

    seat = forms.CharField(required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_seat(self) -> Player:
        choice: str = self.cleaned_data["seat"]
        if choice in ("party", "hidden"):
            return Player(companion=choice == "party", hidden=choice == "hidden")
        companion = choice.startswith("companion-")
        pk = Whole(1, 10**12).clean(choice.partition("-")[2]) if companion else Whole(0, 10**12, empty=0).clean(choice)
        return Player(get_object_or_404(self.campaign.seats, pk=pk) if pk else None, companion)


class CreateForm(forms.Form):
    surprise = forms.CharField(required=False)
    companion = forms.BooleanField(required=False)


class DealForm(forms.Form):
    SIZES = range(2, 9)

    count = Whole(SIZES[0], SIZES[-1], empty=4, label=_("How many"))
