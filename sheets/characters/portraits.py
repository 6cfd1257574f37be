"""Turning an uploaded picture into a portrait, or into one for a display.

Pillow is imported where it is used, as an idle server need not spend its memory.
"""

from __future__ import annotations

import re
from contextlib import suppress
from io import BytesIO
from math import ceil
from typing import IO, TYPE_CHECKING, Any

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.terms import phrase

if TYPE_CHECKING:
    from PIL import Image

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 50_000_000  # To hold in memory. A small file can claim far more.
MAX_PIXELS_OF = {"WEBP": 17_000_000, "AVIF": 17_000_000}  # Their decoders hold several copies.
MAX_LENGTH = 65_535  # Shrinking takes memory for each pixel of a side, however thin the picture is.
MAX_KEPT = 1024 * 1024 * 1024  # Of one campaign's pictures, so that its file can always be imported.
SIDE = 512
DISPLAY_SIDE = 1920
ROUGH_SIDE = 1024
STRIP = 1_000_000  # Pixels.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
HEAD = 64  # Bytes, which are enough to tell a format by.
# How the files begin that people take for pictures, and that cannot be read here.
OTHER_FORMATS = {
    "HEIC": rb"....ftyp(hei|hev|m[is]f1(?!.*avi[fs]))",
    "SVG": rb"(\xef\xbb\xbf)?\s*<(svg|\?xml|!DOCTYPE svg)",
    "TIFF": rb"II\*\0|MM\0\*",
    "JPEG XL": rb"\xff\x0a|....JXL ",
    "PSD": rb"8BPS",
    "PDF": rb"%PDF",
    "WebM": rb"\x1a\x45\xdf\xa3",
    "MP4": rb"....ftyp(iso|mp4|M4V|qt)",
}


def _too_many_pixels(limit: int) -> Refusal:
    message = _("This picture has too many pixels: make it smaller than %(limit)s megapixels.")
    return Refusal(message % {"limit": limit // 1_000_000})


def _refuse_huge(picture: Image.Image) -> None:
    limit = MAX_PIXELS_OF.get(picture.format or "", MAX_PIXELS)
    if picture.width * picture.height > limit:
        raise _too_many_pixels(limit)
    if max(picture.size) > MAX_LENGTH:
        raise Refusal(_("This picture is too long: the limit is %(limit)s pixels a side.") % {"limit": MAX_LENGTH})


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit grey instead of scaling it."""
    if picture.mode != "I;16":
        return picture
    grey = picture.point(lambda value: value / 257).convert("L")
    if "transparency" in picture.info:
        grey.info["transparency"] = picture.info["transparency"] // 257
    return grey


def _to_srgb(picture: Image.Image) -> Any:
    """Make the transform from a picture's own colour profile, if it has a usable one, to what a browser assumes."""
    if profile := picture.info.get("icc_profile"):
        from PIL import ImageCms

        modes = ("CMYK", "RGB") if picture.mode == "CMYK" else ("RGBA", "RGBA")
        with suppress(ImageCms.PyCMSError, OSError):
            return ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), *modes)
    return None


def _reduced(picture: Image.Image, factor: int) -> Image.Image:
    """Return it as RGBA in sRGB, smaller by a whole factor. It goes by strips, as Pillow would copy all of it first."""
    from PIL import Image

    width, height = picture.size
    small = Image.new("RGBA", (ceil(width / factor), ceil(height / factor)))
    rows = factor * ceil(STRIP / (width * factor))
    colours = _to_srgb(picture)
    for top in range(0, height, rows):
        strip = _in_eight_bits(picture.crop((0, top, width, min(top + rows, height))))
        strip = strip.convert("CMYK" if strip.mode == "CMYK" else "RGBA").reduce(factor)
        small.paste((colours.apply(strip) if colours else strip).convert("RGBA"), (0, top // factor))
    small.info = picture.info  # It says which way is up.
    return small


def vet(head: bytes, size: int) -> None:
    """Refuse a file by its size, or by the format that its first bytes name."""
    if size > MAX_BYTES:
        raise Refusal(_("This picture is too large: the limit is 15 MB."))
    for name, start in OTHER_FORMATS.items():
        if re.match(start, head, re.DOTALL):
            message = _("This file is %(format)s, which cannot be read as a picture. Save it as JPEG, PNG or WebP.")
            raise Refusal(message % {"format": name})


def prepare(file: IO[bytes], size: int, side: int = SIDE, *, quickly: bool = False) -> bytes:
    """Make a picture upright, no longer than `side`, and WebP. Only pixels are copied, so no metadata survives.

    `quickly` is for many at once: it takes about half the time, and a little more room.
    """
    from PIL import Image, ImageOps

    file.seek(0)
    vet(file.read(HEAD), size)
    file.seek(0)
    try:
        picture: Image.Image = Image.open(file, formats=FORMATS)
        if picture.info.get("progressive"):  # It is held whole, however small it is asked for.
            _refuse_huge(picture)
        picture.draft("RGB", (side, side))  # A JPEG is then read at as little as an eighth of its size.
        _refuse_huge(picture)
        picture = _reduced(picture, max(1, max(picture.size) // max(side, ROUGH_SIDE)))  # Frees the large one.
        picture.thumbnail((side, side))
        upright = ImageOps.exif_transpose(picture)
    except Refusal:
        raise
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(MAX_PIXELS) from error
    except Exception as error:  # Each decoder has its own ways to fail on a damaged file.
        raise Refusal(_("This file cannot be read as a picture. Use JPEG, PNG, WebP, GIF or AVIF.")) from error
    portrait = BytesIO()
    pixels = Image.frombytes("RGBA", upright.size, upright.tobytes())
    pixels.save(portrait, "WEBP", quality=80, method=1 if quickly else 4)
    return portrait.getvalue()


def ensure_room(campaign: Campaign, adding: int) -> None:
    """Replaced pictures count, as Undo can bring them back."""
    if (campaign.portraits.aggregate(size=Sum(Length("image")))["size"] or 0) + adding > MAX_KEPT:
        message = _("This campaign has no room for more pictures: the limit is %(size)s MB.")
        advice = phrase(_("The [gm] can clear replaced and deleted ones in the settings."))
        raise Refusal(f"{message % {'size': MAX_KEPT // 1024**2}} {advice}")
