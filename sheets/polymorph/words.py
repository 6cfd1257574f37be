"""Polymorph's names for things. Those that a game may change are in `game`."""

from django.utils.translation import gettext_lazy as _

from sheets.terms import phrase_lazy

ASPECTS = {key: phrase_lazy(f"[{key}]") for key in ("sword", "shadow", "sorcery")}
CONDITIONS = {key: phrase_lazy(f"[{key}]") for key in ("stressed", "tired", "hurt", "marked", "wounded")}
FIXED = {
    "advantage": _("Advantage"),
    "disadvantage": _("Disadvantage"),
}
