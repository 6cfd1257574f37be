"""Dice that show what a test says. The script is a file in the data folder, so a server's process reads it too."""

import threading
from pathlib import Path

from django.conf import settings

from sheets.dice import fair

_lock = threading.Lock()


def script(*faces, data=None):
    """The next dice show these faces; after them, dice are fair again."""
    Path(data or settings.GLOAMING_DATA, "dice.txt").write_text(" ".join(map(str, faces)))


def scripted(sides):
    file = settings.GLOAMING_DATA / "dice.txt"
    with _lock:
        faces = file.read_text().split() if file.exists() else []
        if not faces:
            return fair(sides)
        script(*faces[1:])
    assert 1 <= int(faces[0]) <= sides, f"A d{sides} cannot show {faces[0]}"
    return int(faces[0])
