"""Static files with no collectstatic step: each version is gathered and compressed once, at start."""

import gzip
import re
import shutil
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI

from config.storage import folders

KEPT_VERSIONS = 3  # During an upgrade, another process may still be serving an older one.
COMMENT = re.compile(rb"^ *(//[^\n]*|/\*.*?\*/)", re.MULTILINE | re.DOTALL)  # One that starts its line.


def with_static_files(application: Any) -> ServeStaticASGI:
    prefix = str(settings.STATIC_URL)
    return ServeStaticASGI(
        application,
        root=gathered(settings.GLOAMING_DATA / "cache" / prefix.strip("/")),
        prefix=prefix,
        immutable_file_test=lambda path, url: True,
        allow_all_origins=False,
        add_headers_function=add_headers,
    )


def add_headers(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"


def gathered(folder: Path) -> Path:
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place when whole, so that a start cut short leaves no half of a version.
        with folders.scratch(folder.parent.parent, ".static-") as scratch:
            draft = scratch / "static"
            copy_and_compress(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another process got there first.
                    raise
    others = sorted(set(folder.parent.iterdir()) - {folder}, key=lambda path: path.stat().st_mtime, reverse=True)
    for old in others[KEPT_VERSIONS - 1 :]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def without_comments(source: bytes) -> bytes:
    """They are a tenth of a first visit. Lines keep their numbers, for the browser's error messages."""
    return COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


def copy_and_compress(folder: Path) -> None:
    # Only gzip: browsers do not accept brotli over plain HTTP.
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            content = Path(storage.path(name)).read_bytes()
            if Path(name).parts[0] in ("css", "js"):
                content = without_comments(content)
            target = folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
            packed = gzip.compress(content, mtime=0)
            if len(packed) < 0.95 * len(content):
                target.with_name(f"{target.name}.gz").write_bytes(packed)
