"""Turning an uploaded picture into a portrait."""

from io import BytesIO
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from sheets.inputs import Refusal

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 50_000_000  # To hold in memory. A small file can claim far more.
SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")


def prepare(file: IO[bytes], size: int) -> bytes:
    """Upright, small and WebP. Only pixels are copied, so no metadata survives."""
    if size > MAX_BYTES:
        raise Refusal(_("This picture is too large: the limit is 15 MB."))
    try:
        with Image.open(file, formats=FORMATS) as picture:
            picture.draft("RGB", (SIDE, SIDE))  # A JPEG is then read at as little as an eighth of its size.
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture.thumbnail((4 * SIDE, 4 * SIDE), reducing_gap=None)  # Before anything makes a copy of it.
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
        upright.thumbnail((SIDE, SIDE))
    except Image.DecompressionBombError as error:
        raise Refusal(_("This picture has too many pixels: make it smaller than 50 megapixels.")) from error
    except Exception as error:  # Each decoder has its own ways to fail on a damaged file.
        raise Refusal(_("This file cannot be read as a picture. Use JPEG, PNG, WebP, GIF or AVIF.")) from error
    portrait = BytesIO()
    Image.frombytes("RGBA", upright.size, upright.tobytes()).save(portrait, "WEBP", quality=80)
    return portrait.getvalue()
