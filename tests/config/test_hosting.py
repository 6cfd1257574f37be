"""Starting with no terminal, and restoring from the host's page, on real servers."""

import shutil
import sqlite3
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from tests.browser.games import Game, Person
from tests.config.client import send
from tests.config.test_backups import sql
from tests.servers import ROOT, Server

OLD = ROOT / "tests/fixtures/backups/0.2.0"
NO_CONSOLE = "import sys; sys.stdout = sys.stderr = None; from gloaming.cli import main; main()"


def as_host(server):
    host = Person(server)
    assert "Quit Gloaming" in host.read(urlsplit(server.host_link).path)
    return host


def said(database):
    with closing(sqlite3.connect(database)) as db:
        return "".join(data for (data,) in db.execute("SELECT data FROM sheets_event"))


def test_the_link_is_private_and_new_and_a_second_start_opens_it(server, tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path}/opened"\n')
    browser.chmod(0o700)
    server.env["BROWSER"] = str(browser)
    first = server.start().host_link
    assert (server.data / "host-link").stat().st_mode & 0o777 == 0o600
    assert first in server.manage("--host", "127.0.0.1")
    assert (tmp_path / "opened").read_text() == f"{first}\n"
    assert f"Host's page:  {first}" in server.log

    host = as_host(server)
    host.post("/campaigns/new/", name="Salt", system="godbound")
    with host.opener.open(f"{server.url}/host/backups/fresh/") as answer, (tmp_path / "b.zip").open("wb") as file:
        shutil.copyfileobj(answer, file)
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        assert not any(first.split("/")[-2].encode() in archive.read(name) for name in archive.namelist())

    server.kill()
    server.program = [sys.executable, "-c", NO_CONSOLE]
    server.env["PYTHONPATH"] = str(ROOT)
    assert server.start().host_link != first
    assert send(server.port, urlsplit(first).path).status == 404
    assert server.manage("--host", "127.0.0.1", "--port", server.port) == ""
    assert (tmp_path / "opened").read_text().split() == [first, server.host_link]
    as_host(server).post("/host/quit/")
    assert server.process.wait(60) == 0
    assert not (server.data / "host-link").exists() and not (server.data / "errors.log").read_text()
    assert f"\t{server.url}/seat/" in Server(server.data).manage("gm_link")


@pytest.mark.sweep
def test_a_restore_during_play_loses_no_write_and_takes_an_older_backup_with_another_key(server, tmp_path):
    game, host, done = Game(server.start(), "polymorph"), as_host(server), threading.Event()
    shutil.copy(OLD / "backup.zip", server.data / "backups" / "old.zip")

    def play():
        saved = []
        for number in range(400):
            try:
                game.anna.do("say", text=f"word {number}.")
            except HTTPError as error:
                assert error.code in (404, 422)
                break
            saved.append(f"word {number}.")
            done.set()
        return saved

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        assert done.wait(60)
        host.post("/host/backups/old.zip/restore/")
    (kept,) = (server.data / "backups").glob("before-restore-*")
    with zipfile.ZipFile(kept) as archive:
        before = said(archive.extract("gloaming.sqlite3", tmp_path))
    assert all(words in before for words in playing.result())
    assert "word " not in said(server.data / "gloaming.sqlite3")
    assert "Соляной курган" in host.read(host.post("/host/campaigns/1/enter/"))
    sql(server.data, "UPDATE django_session SET expire_date = '2999-01-01'")
    cookie = {"Cookie": (OLD / "cookie.txt").read_text().strip()}
    assert "Веснянка" in send(server.port, "/campaigns/1/characters/1/", cookie).body.decode()

    host.post(f"/host/backups/{kept.name}/restore/")
    assert playing.result()[-1] in game.anna.read(game.anna.home)  # Her cookie is good again, with no restart.
    assert "Traceback" not in server.log
