"""Small inline pictures: icons, dice and QR codes."""

import re
from functools import cache, lru_cache

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from lucide.templatetags.lucide import lucide

# In a box of 40 by 40: the outline, the inner edges, and the height of the number's baseline.
_SHAPES = {
    4: ("M20 3 39 36H1Z", "", 31),
    6: ("M9 5h22a4 4 0 0 1 4 4v22a4 4 0 0 1-4 4H9a4 4 0 0 1-4-4V9a4 4 0 0 1 4-4Z", "", 26),
    8: ("M20 1 38 20 20 39 2 20Z", "M2 20h8m20 0h8", 26),
    10: ("M20 1 38 17v7L20 39 2 24v-7Z", "M2 24l7 2 11 6 11-6 7-2M20 32v7", 25),
    12: ("M20 2 38.5 15.5 31.5 37h-23l-7-21.5Z", "", 27),
    20: ("M20 1 37 10.5v19L20 39 3 29.5v-19Z", "M3 10.5 20 7l17 3.5M3 29.5l6 1.5h22l6-1.5M20 1v6m0 24v8", 25),
}
_OTHER = ("M20 2a18 18 0 1 0 0 36 18 18 0 0 0 0-36Z", "", 25)


@cache
def icon(name: str) -> SafeString:
    """Only the strokes: the style sheet gives the rest."""
    strokes = re.sub(r"^<svg[^>]*>|</svg>\s*$|\n\s*", "", lucide(name))
    return mark_safe(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{strokes}</svg>')


def die(
    sides: int, face: int | None = None, *, dropped: bool = False, negative: bool = False, css: str = ""
) -> SafeString:
    """Draw a die. With no face, it stands for the die itself."""
    return _die(get_language(), sides, face, dropped, negative, css)


@lru_cache(maxsize=1024)
def _die(language: str, sides: int, face: int | None, dropped: bool, negative: bool, css: str) -> SafeString:
    outline, edges, baseline = _SHAPES.get(sides, _OTHER)
    name = _("d%(sides)s") % {"sides": sides}
    text = str(sides) if face is None else f"−{face}" if negative else str(face)
    label = name if face is None else f"{name}: {text}"
    return format_html(
        '<svg class="die{}{}" viewBox="0 0 40 40" role="img" aria-label="{}"><path d="{}"/>{}'
        '<text x="20" y="{}">{}</text></svg> ',
        " dropped" * dropped + css,
        " long" * (len(text) > 2),
        _("%(die)s, dropped") % {"die": label} if dropped else label,
        outline,
        mark_safe(f'<path class="edges" d="{edges}"/>' if edges else ""),
        baseline,
        text,
    )


@lru_cache(maxsize=256)
def qr_code(url: str) -> SafeString:
    return mark_safe(
        segno.make(url, error="m").svg_inline(omitsize=True, border=4, svgclass=None, lineclass=None, light="#fff")
    )
