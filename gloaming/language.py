"""The language of whoever runs Gloaming. Only the standard library is used, as run.py asks before any is installed."""

import locale
import os


def host_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or locale.getlocale()[0] or ""  # Windows says "Russian_Russia".
    return "ru" if name.lower().startswith("ru") else "en"
