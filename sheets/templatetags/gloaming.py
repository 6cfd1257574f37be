"""Tags and filters that every template may use."""

import re
import time
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, pgettext

from sheets import asides, drawing, plain_links, spoilers, text_dice
from sheets.accounts.passwords import takes_passwords
from sheets.characters import labels
from sheets.characters.party import Party
from sheets.characters.sheet import Odds
from sheets.dice import kind_of_damage
from sheets.markdown import NAMED, named
from sheets.markdown import render as render_markdown
from sheets.models import Campaign, Character, Row, Seat
from sheets.numbers import signed
from sheets.people import addresses
from sheets.records import fields, history
from sheets.records.viewer import Viewer
from sheets.terms import phrase

register = template.Library()
register.filter(signed)
register.filter("kind_of_damage", kind_of_damage, is_safe=True)
register.filter("link_words", plain_links.as_words)
register.filter(asides.without_asides)
register.filter(phrase)
register.filter(labels.initial)
register.filter(labels.told_apart)
register.simple_tag(drawing.icon, name="icon")
register.simple_tag(drawing.die, name="die")


@register.filter
def quoted(name: Any) -> str:
    """Give a name as it follows a button's verb. Russian quotes it, as it cannot be declined."""
    return pgettext("a name after a button's verb", "%(name)s") % {"name": name}


@register.simple_tag(name="phrase")
def phrase_with_values(sentence: str, /, **values: Any) -> str:
    """Fill a sentence. Django doubles each % of a template's constant, and so misses it in the catalogue."""
    if "%%" in sentence:
        sentence = mark_safe(gettext(sentence.replace("%%", "%")))
    return phrase(sentence, **values)


@register.simple_tag(takes_context=True)
def field(context: Context, row: Row, name: str, label: Any = "", **look: Any) -> SafeString:
    """`look` may hold: quiet (a label for screen readers only), wrap, placeholder, class, and names for choices."""
    viewer = context["viewer"]
    label = label or history.field_label(type(row), name, context["words"])
    rolls = row.is_long(name) and row.dice_in_editor
    if viewer.edits(row, name):
        under = format_html("{}{}", dice_in(context, row, name) if rolls else "", fields.open_aside(row, name))
        return fields.control(row, name, viewer.campaign.pk, label, look, under)
    if context.get("brief") and fields.is_unset(row, name):
        return mark_safe("")
    drawn = prose(context, row, name) if rolls else viewer.reads(row, name) if row.is_long(name) else ""
    return fields.reading(row, name, label, look, drawn)


@register.simple_tag(takes_context=True)
def with_dice(context: Context, html: SafeString, kind: str, pk: int, name: str) -> SafeString:
    """Make buttons of the dice in a text that is drawn already, for anyone who can roll."""
    viewer = context["viewer"]
    return text_dice.as_buttons(html, viewer.campaign.pk, kind, pk, name) if viewer.signed_in and pk else html


@register.simple_tag(takes_context=True)
def prose(context: Context, row: Any, name: str, kind: str = "") -> SafeString:
    """Give a long text as it was typed, with its links, and its dice as buttons. A glimpse needs its `kind` named."""
    viewer = context["viewer"]
    html = plain_links.linked(text_dice.prose(viewer.reads(row, name)), viewer.campaign.pk if viewer.seat else None)
    return with_dice(context, html, kind or row.kind_name(), row.pk, name)


@register.simple_tag(takes_context=True)
def dice_in(context: Context, row: Row, name: str) -> str:
    """Give a row of buttons for the dice in a long text, where the text itself can hold none."""
    if context.get("kept") or not (marks := text_dice.listed(context["viewer"].reads(row, name))):
        return ""
    return format_html('<span class="text-rolls">{}</span>', with_dice(context, marks, row.kind_name(), row.pk, name))


@register.filter
def edits(viewer: Viewer, row: Row) -> bool:
    return viewer.edits(row)


@register.filter
def reads(viewer: Viewer, row: Row) -> str:
    return viewer.reads(row)


@register.simple_tag
def odds(chances: Odds, css: str = "odds") -> SafeString:
    return format_html('<span class="{}" data-odds="{}">{}</span>', css, chances.table, chances.now)


def _term(key: str, name: Any) -> SafeString:
    return format_html('<span data-term="{}">{}</span>', key, name)


@register.simple_tag(takes_context=True)
def term(context: Context, key: str) -> SafeString:
    """Give the campaign's word for this, which explains itself when it is tapped (static/js/glossary.js)."""
    return _term(key, context["words"][key])


@register.filter
def unbroken(move: str) -> str:
    """Keep "3 → 5" on one line."""
    return move.replace(" → ", "\u00a0→\u00a0")


@register.filter
def with_terms(text: str, keys: dict[str, str]) -> str:
    """Make a term of each name in `keys` that begins one of the text's parts."""
    if not keys:
        return text
    pieces = re.split(f"(?:^|(?<= · ))((?:{'|'.join(map(re.escape, keys))})(?::|(?= )))", text)
    drawn = (
        _term(keys.get(each) or keys[each[:-1]], each) if place % 2 else escape(each)
        for place, each in enumerate(pieces)
    )
    return mark_safe("".join(drawn))


@register.simple_tag
def picture_url(viewer: Viewer, pk: int) -> str:
    if viewer.signed_in:
        return reverse("portrait", args=[viewer.campaign.pk, pk])
    return reverse("display_portrait", args=[viewer.campaign.display_token, pk])


@register.simple_tag(takes_context=True)
def portrait(context: Context, character: Character) -> SafeString:
    own = format_html('class="portrait" data-colour="{}"', colour(character, context["party"]))
    if not character.portrait_id:
        initial = labels.initial(character.name)
        return format_html('<span {} aria-hidden="true" data-initial="{}"></span>', own, initial)
    return format_html('<img {} src="{}" alt="">', own, picture_url(context["viewer"], character.portrait_id))


@register.simple_tag(takes_context=True)
def picture(context: Context, row: Any, css: str = "picture") -> str:
    """Of a record or its glimpse, if it has one. Its name should stand beside it."""
    if not row.picture_id:
        return ""
    url = picture_url(context["viewer"], row.picture_id)
    return format_html('<img class="{}" src="{}" alt="" loading="lazy">', css, url)


@register.simple_tag
def tunnel() -> dict[str, str]:
    far = {"origin": addresses.tunnel_origin, "news": addresses.tunnel_news, "stamp": addresses.tunnel_stamp()}
    return far | {"started": addresses.STARTED}


@register.simple_tag
def qr(origin: str, path: str, label: str) -> SafeString:
    return format_html('<span class="qr" role="img" aria-label="{}">{}</span>', label, drawing.qr_code(origin + path))


@register.simple_tag
def pips(filled: int, total: int) -> SafeString:
    """Decoration beside a number. Past twenty, the number says it better."""
    marks = "".join('<i class="on"></i>' if place < filled else "<i></i>" for place in range(total * (total <= 20)))
    return mark_safe(f'<span class="pips" aria-hidden="true">{marks}</span>')


@register.simple_tag
def server_time() -> int:
    return int(time.time() * 1000)


@register.filter(name="label")
def label_in(row: Character | Seat, party: Party) -> str:
    """Use it in place of the name wherever characters or seats are listed or chosen."""
    return party.label(row)


@register.filter
def colour(character: Character, party: Party) -> int:
    """For `data-colour`, which sets `--own` on an element and all within it."""
    return party.colour(character)


@register.filter
def markdown(text: str) -> SafeString:
    """A [[Name]] is only its words here. With `[[Name|other words]]`, the name itself may be a secret."""
    html = NAMED.sub(lambda found: escape(named(found).as_words), render_markdown(text))
    return mark_safe(spoilers.with_controls(html))


@register.filter
def own(campaign: Campaign, template: str) -> list[str]:
    """For `include`: the system's own template of this name, where it has one."""
    folder, _slash, name = template.rpartition("/")
    return [f"{folder}/{campaign.system}/{name}", "_nothing.html"]


@register.filter
def at(mapping: Any, key: Any) -> Any:
    return mapping.get(key, "")


@register.filter
def minus(number: int) -> str:
    return signed(number, plus=False)


register.filter(addresses.from_afar)
register.filter(addresses.shuts_out_phones)
register.filter(takes_passwords)
