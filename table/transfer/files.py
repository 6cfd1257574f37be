"""The files of a drop: given singly, in folders or in a zip. A path is only ever a label, never a place to write."""

import mimetypes
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO

from django.utils.translation import gettext as _

from sheets.decoding import MB, too_large
from sheets.inputs import Refusal
from sheets.schema import shown
from table.transfer import embedded
from table.transfer.remarks import about

MAX_FILE = 200 * MB  # One request's upload.
MAX_FILES = 50_000
MAX_UNPACKED = 64 * MB  # Of what is read. Pictures and other assets do not count.

USUAL_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
NAMES_IN_UTF8 = 0x800  # A flag of a zip's file.

LEVELDB = re.compile(r"[0-9]{1,20}\.(ldb|log|sst)|CURRENT|MANIFEST-[0-9]{1,20}")
# With the formats that cannot be read, so that they are named. static/js/dropping.js has the same list.
PICTURE = re.compile(r".+\.(jpe?g|jfif|a?png|webp|gif|avif|bmp|hei[cf]|svg|tiff?|jxl|psd)", re.IGNORECASE)
NOTE = re.compile(r".+\.(md|markdown|txt)", re.IGNORECASE)
VAULT_MARK = PurePosixPath(".obsidian/app.json")
UNSEEN = {".obsidian", ".trash", ".git", ".stversions", "__macosx", "node_modules"}  # Folders that programs keep.
MANIFESTS = {"world.json", "module.json", "system.json"}
NO_DOCUMENTS = re.compile(r"(.*/)?(template|package(-lock)?|[jt]sconfig|lang(uages)?/[^/]*)\.json")  # A package's own.
# A world's databases that are never opened. `users` holds passwords, and `lost` what a repair threw out.
CLOSED = {"users", "settings", "messages", "chat", "fog", "combats", "lost"}


@dataclass(frozen=True)
class Member:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    chosen: bool = False  # Given by itself, so it is tried whatever it is called.
    depth: int = 0  # How many of the drop's own folders it lies in.
    unsent: int = 0  # Bytes. For a preview, a page sends only the start of each picture.

    @property
    def whole_size(self) -> int:
        return self.size + self.unsent

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.replace("\\", "/"))

    @property
    def is_leveldb(self) -> bool:
        return bool(LEVELDB.fullmatch(self.path.name))

    @property
    def is_manifest(self) -> bool:
        return self.path.name.lower() in MANIFESTS

    @property
    def is_picture(self) -> bool:
        return bool(PICTURE.fullmatch(self.path.name)) and not self.path.name.startswith("._")

    @property
    def is_note(self) -> bool:
        return bool(NOTE.fullmatch(self.path.name)) and not self.path.name.startswith("._")

    @property
    def marks_a_vault(self) -> bool:
        return self.path.parts[-2:] == VAULT_MARK.parts

    @property
    def is_wanted(self) -> bool:
        path = PurePosixPath(str(self.path).lower())
        if not UNSEEN.isdisjoint(path.parts[-1 - self.depth : -1]):
            return self.marks_a_vault
        if self.is_note:
            return True
        if self.is_leveldb:
            return not _is_closed(path.parent)
        if self.is_manifest or path.name.startswith("._") or (self.depth and NO_DOCUMENTS.fullmatch(str(path))):
            return False
        if path.suffix == ".db" and _is_closed(path.with_suffix("")):
            return False
        if path.suffix in (".json", ".db", ".zip") or embedded.NAME.fullmatch(path.name):
            return path.parent.name != "users" and path.name != "thumbs.db"
        asset = (mimetypes.guess_type(path.name)[0] or "").startswith(("image", "audio", "video", "font"))
        own = re.fullmatch(r"lock|log|log\.old", path.name)
        return self.chosen and not (asset or own or self.is_picture)

    def read(self, most: int = MAX_FILE) -> bytes:
        try:
            with self.open() as file:
                return file.read(min(self.size, most))
        except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise Refusal(_("This file could not be opened: it is damaged, or locked with a password.")) from error


def _is_closed(database: PurePosixPath) -> bool:
    """A pack may have any name, such as `settings`."""
    return database.name in CLOSED and (database.parent.name != "packs" or database.name == "users")


def too_many_files() -> Refusal:
    return Refusal(_("There are too many files: the limit is %(limit)s.") % {"limit": MAX_FILES})


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def on_disk(path: Path) -> Iterator[Member]:
    if path.is_dir():
        for each in filter(Path.is_file, path.resolve().rglob("*")):
            depth = len(each.parts) - len(path.resolve().parts)
            yield Member(str(each), each.stat().st_size, partial(_opened, each), depth=depth)
    elif path.is_file():
        yield Member(str(path.resolve()), path.stat().st_size, partial(_opened, path), chosen=True)
    else:  # A pipe.
        with path.open("rb") as pipe:
            data = pipe.read(MAX_UNPACKED + 1)
        yield Member(path.name, len(data), partial(BytesIO, data), chosen=True)


def gather(given: Iterable[Member], warnings: list[str], opened: ExitStack) -> list[Member]:
    """List the importable files, pictures and manifests, opening each zip. Limits are checked before unpacking."""
    wanted: list[Member] = []
    count, has_zip = 0, False
    for member in given:
        has_zip |= (is_zip := member.is_wanted and _is_zip(member))
        inside = _unzipped(member, warnings, opened) if is_zip else [member]
        if (count := count + len(inside)) > MAX_FILES:
            raise too_many_files()
        wanted += [each for each in inside if each.is_wanted or each.is_picture or each.is_manifest]
    # A world that Foundry 11 has converted keeps its stale `actors.db` beside the folder `actors`.
    converted = {f"{each.path.parent}.db" for each in wanted if each.is_leveldb}
    wanted = [each for each in wanted if str(each.path) not in converted]
    if sum(each.size for each in wanted if not each.is_picture) > MAX_UNPACKED:
        message = _("These files are too large: unpacked, and without pictures, the limit is %(size)s MB.")
        # A zip's sizes are its own word, and only unpacking it would show them false.
        doubt = " " + _("If they are smaller than that, a zip is damaged. Make it again.") if has_zip else ""
        raise Refusal(message % {"size": MAX_UNPACKED // MB} + doubt)
    return sorted(wanted, key=lambda each: each.name)


def _is_zip(member: Member) -> bool:
    return member.path.suffix.lower() == ".zip"


def _name_of(info: zipfile.ZipInfo) -> str:
    """Read a file's name. Where a zip does not give its encoding, Macs mean UTF-8, and Russian Windows CP866."""
    if not info.flag_bits & NAMES_IN_UTF8:
        for encoding in ("utf-8", "cp866"):
            with suppress(UnicodeError):
                return info.filename.encode("cp437").decode(encoding)
    return info.filename


def _unzipped(member: Member, warnings: list[str], opened: ExitStack) -> list[Member]:
    if member.size > MAX_FILE:
        raise too_large(MAX_FILE)
    try:
        file = opened.enter_context(member.open())
        # Opening a zip lists all its files, which for millions takes long. Each has this mark in the list.
        if sum(block.count(b"PK\1\2") for block in iter(partial(file.read, MB), b"")) > MAX_FILES:
            raise too_many_files()
        archive = opened.enter_context(zipfile.ZipFile(file))
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        warnings.append(about(shown(member.path.name), _("This zip is damaged or cut off. Make it again.")))
        return []
    found = []
    for info in archive.infolist():
        name = _name_of(info)
        inner = Member(f"{member.name}/{name}", info.file_size, partial(archive.open, info), depth=name.count("/"))
        if _is_zip(inner):
            warnings.append(about(shown(inner.path.name), _("A zip inside a zip is not opened. Bring it by itself.")))
        elif (inner.is_wanted or inner.is_picture) and info.compress_type not in USUAL_COMPRESSION:
            message = _("This file is compressed in an unusual way. Make the zip again with the usual settings.")
            warnings.append(about(shown(inner.path.name), message))
        elif not info.is_dir():
            found.append(inner)
    return found
