import errno
import json
import shutil
import sqlite3
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError

from config.storage import backups, folders, restoring
from tests.config.client import refusal, send
from tests.servers import ROOT, Server

FROM_THE_FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '9999_later', '2099-01-01')"


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "gloaming.sqlite3")) as db, db:
        return db.execute(statement).fetchall()


def names(folder):
    return {name for (name,) in sql(folder, "SELECT username FROM auth_user")}


def unpacked(file, folder):
    with zipfile.ZipFile(file) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """A backup that holds one player, and her cookie."""
    folder = tmp_path_factory.mktemp("backup")
    with Server(folder / "data", "tests.config.probe_settings") as server:
        cookies = send(server.port, "/probe/enter/ada/").headers.get_all("Set-Cookie")
        server.manage("backup", folder / "копия.zip")
    return folder / "копия.zip", {"Cookie": "; ".join(cookie.split(";")[0] for cookie in cookies)}


@pytest.fixture
def here(backup, tmp_path, settings, monkeypatch):
    """A data folder that this process takes for its own."""
    settings.GLOAMING_DATA = unpacked(backup[0], tmp_path / "here")
    monkeypatch.setattr(backups, "database_file", lambda: settings.GLOAMING_DATA / "gloaming.sqlite3")
    return settings.GLOAMING_DATA


def test_a_backup_restored_into_an_empty_folder_keeps_players_signed_in(backup, server):
    server.manage("restore", backup[0])
    server.start()
    assert send(server.port, "/probe/me/", backup[1]).body == b"ada"


def test_a_backup_that_holds_a_media_folder_still_restores(backup, server, tmp_path):
    with zipfile.ZipFile(shutil.copy(backup[0], tmp_path / "old.zip"), "a") as archive:
        archive.writestr("media/faces/ada.webp", b"face")
    server.manage("restore", tmp_path / "old.zip")
    assert names(server.data) == {"ada"}


def test_a_backup_made_during_play_is_one_moment_and_can_be_restored_during_play(server, tmp_path):
    server.start()
    send(server.port, "/probe/pair/first/")
    done = threading.Event()

    def play():
        return {send(server.port, f"/probe/pair/{n}/").status for n in range(3000) if not done.wait(0.005)}

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            server.manage("backup", tmp_path / "b.zip")
        finally:
            done.set()
    assert playing.result() == {200}
    saved = names(unpacked(tmp_path / "b.zip", tmp_path / "saved"))
    assert "pair-first-a" in saved
    assert saved == {name[:-1] + half for name in saved for half in "ab"}

    send(server.port, "/probe/pair/late/")
    output = server.manage("restore", tmp_path / "b.zip")
    assert names(server.data) == saved
    (kept,) = (server.data / "backups").glob("before-restore-*")
    assert str(kept) in output
    assert "pair-late-a" in names(unpacked(kept, tmp_path / "kept"))
    assert send(server.port, "/probe/pair/late/").status == 200
    assert len(list((server.data / "backups").glob("daily-*.zip"))) == 1


def test_a_damaged_database_is_named_then_replaced_and_kept(backup, server):
    server.data.mkdir()
    (server.data / "gloaming.sqlite3").write_bytes(b"rubble" * 1000)
    assert "is damaged" in refusal(server.run("clearsessions"))
    server.manage("restore", backup[0])
    assert names(server.data) == {"ada"}
    (kept,) = server.data.glob("backups/before-restore-*/gloaming.sqlite3")
    assert kept.read_bytes() == b"rubble" * 1000


def rezipped(source, target, change):
    folder = unpacked(source, target.with_name("unpacked"))
    change(folder)
    with zipfile.ZipFile(target, "w") as archive:
        for path in folder.iterdir():
            archive.write(path, path.name)


def halve(path, target=None):
    content = path.read_bytes()
    (target or path).write_bytes(content[: len(content) // 2])


NEWER = json.dumps({"format": "gloaming-backup", "version": 2})
BAD_FILES = {
    "cannot be read": lambda good, bad: None,
    "cut off": halve,
    "damaged or not": lambda good, bad: bad.write_text("{}"),
    "is not a Gloaming backup": lambda good, bad: rezipped(good, bad, lambda f: (f / "backup.json").unlink()),
    "lacks its secret-key": lambda good, bad: rezipped(good, bad, lambda f: (f / "secret-key").unlink()),
    "damaged database": lambda good, bad: rezipped(good, bad, lambda f: halve(f / "gloaming.sqlite3")),
    "no Gloaming database": lambda good, bad: rezipped(good, bad, lambda f: (f / "gloaming.sqlite3").write_text("")),
    "newer release": lambda good, bad: rezipped(good, bad, lambda f: (f / "backup.json").write_text(NEWER)),
    "sheets.9999_later": lambda good, bad: rezipped(good, bad, lambda f: sql(f, FROM_THE_FUTURE)),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(backup, here, tmp_path, cause):
    BAD_FILES[cause](backup[0], tmp_path / "bad.zip")
    before = {path: path.is_file() and path.read_bytes() for path in here.rglob("*")}
    with pytest.raises(CommandError, match=cause):
        restoring.restore(tmp_path / "bad.zip")
    assert {path: path.is_file() and path.read_bytes() for path in here.rglob("*")} == before


def test_damage_that_sqlite_cannot_put_into_words_is_named_too(here):
    file = here / "gloaming.sqlite3"
    file.write_bytes(file.read_bytes().replace(b"CREATE TABLE", b"CREATE TAB\xff\xfe"))
    assert backups.damage(file)
    with pytest.raises(CommandError, match="is damaged"):
        backups.migrations_in(file)


def test_a_database_from_a_newer_release_is_refused_untouched(backup, server):
    sql(unpacked(backup[0], server.data), FROM_THE_FUTURE)
    before = (server.data / "gloaming.sqlite3").read_bytes()
    for command in (["--host", "127.0.0.1", "--no-browser", "--port", server.port], ["demo"], ["migrate"]):
        assert "newer release" in refusal(server.run(*command))
    assert (server.data / "gloaming.sqlite3").read_bytes() == before


@pytest.mark.parametrize("command", ["clearsessions", "migrate"])
def test_a_backup_comes_before_any_migration_and_only_then(backup, server, tmp_path, command):
    unpacked(backup[0], server.data)
    server.manage(command)
    assert not list(server.data.glob("backups/*"))
    sql(server.data, "DROP TABLE django_session")
    sql(server.data, "DELETE FROM django_migrations WHERE app = 'sessions'")
    server.manage(command)
    assert sql(server.data, "SELECT * FROM django_session") == []
    (made,) = server.data.glob("backups/before-upgrade-*.zip")
    assert names(unpacked(made, tmp_path / "old")) == {"ada"}
    assert sql(tmp_path / "old", "SELECT * FROM django_migrations WHERE app = 'sessions'") == []


def test_daily_backups_rotate_and_leave_other_files_alone(here):
    old = [backups.folder() / f"daily-2020-01-{day:02}-120000-000.zip" for day in range(1, 21)]
    others = [backups.folder() / name for name in ("daily-mine.zip", "before-restore-2019-01-01-120000-000.zip")]
    for path in old + others:
        path.touch()
    backups.make_daily()
    backups.make_daily()
    (new,) = set(backups.folder().iterdir()) - set(old[-13:] + others)
    assert zipfile.is_zipfile(new)
    assert all(path.exists() for path in old[-13:] + others)


KILLED = """
import os, pathlib, sys
from config.storage import folders
with folders.scratch(pathlib.Path(sys.argv[1]), sys.argv[2]) as scratch:
    (scratch / "gloaming.sqlite3").write_text("half")
    os._exit(9)
"""


@pytest.mark.parametrize("prefix", [".backup-", ".restore-"])
def test_what_a_killed_job_left_goes_and_a_running_jobs_copy_stays(here, prefix):
    (own := here / f"{prefix}of-my-own").mkdir()
    (own / "notes").touch()
    with folders.scratch(here, prefix) as running:
        (running / "gloaming.sqlite3").touch()
        assert subprocess.run([sys.executable, "-c", KILLED, here, prefix], cwd=ROOT).returncode == 9
        assert len(list(here.glob(f"{prefix}*"))) == 3
        backups.write(here / "next.zip")
        assert set(here.glob(f"{prefix}*")) == {own, running}


def test_a_restore_that_fills_the_disk_says_so(backup, here, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", full)
    with pytest.raises(CommandError, match=r"needs more disk space than is free.*Nothing was changed"):
        restoring.restore(backup[0])
    assert names(here) == {"ada"} and not list(here.glob(".restore-*"))


def test_a_damaged_database_pushes_out_no_good_backup(here):
    halve(here / "gloaming.sqlite3")
    with pytest.raises(CommandError):
        backups.make_daily()
    assert list(backups.folder().iterdir()) == []


def test_a_backup_overwrites_nothing_but_a_backup(backup, server):
    unpacked(backup[0], server.data)
    assert "not a Gloaming backup" in refusal(server.run("backup", server.data / "gloaming.sqlite3"))
    assert "Cannot write" in refusal(server.run("backup", Path(server.data, "no", "such.zip")))
    assert names(server.data) == {"ada"}
