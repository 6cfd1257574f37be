import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from config import bodies, environment
from config.server import middleware, queueing, static
from config.server.handler import PooledHandler
from gloaming import banner


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("", ""),
        (" https://Games.Example.org/ ", "https://games.example.org"),
        ("https://games.example.org:443", "https://games.example.org"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_public_url_becomes_the_origin_that_a_browser_sends(monkeypatch, written, origin):
    monkeypatch.setenv("GLOAMING_PUBLIC_URL", written)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    "written", ["games.example", "ftp://a.example", "https://a.example/games", "https://", "https://a:b", "http://a?b"]
)
def test_a_public_url_that_cannot_work_is_named(monkeypatch, written):
    monkeypatch.setenv("GLOAMING_PUBLIC_URL", written)
    with pytest.raises(ImproperlyConfigured, match="GLOAMING_PUBLIC_URL"):
        environment.public_url()


@pytest.mark.parametrize("url", ["mysql://u:hunter2@h/db", "hunter2", "postgres://u:hunter2@h:x/db", "postgres://h"])
def test_a_bad_database_url_is_named_without_its_password(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must") as raised:
        environment.database(tmp_path)
    assert "hunter2" not in str(raised.value)


def test_a_missing_driver_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/gloaming")
    monkeypatch.setenv("REDIS_URL", "redis://127.0.0.1")
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL needs the package psycopg"):
        environment.database(tmp_path)
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL needs the package channels_redis"):
        environment.channel_layer()


def test_the_secret_key_is_made_once_and_is_private(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert os.name == "nt" or (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_any_change_to_a_static_file_changes_the_version(tmp_path):
    file, versions = tmp_path / "a.css", set()
    for content in ("a", "b", "a"):
        file.write_text(content)
        versions.add(environment.static_version(tmp_path))
    file.rename(tmp_path / "b.css")
    assert len(versions | {environment.static_version(tmp_path)}) == 3


def test_old_versions_of_the_static_files_are_cleared(tmp_path):
    for version in "abcde":
        newest = static.gathered(tmp_path / "static" / version)
    assert len(list(newest.parent.iterdir())) == static.KEPT_VERSIONS
    assert (newest / "django_htmx/htmx-2.min.js.gz").is_file()


def test_the_banner_gives_phones_the_lan_address(monkeypatch):
    monkeypatch.setattr(banner, "lan_addresses", lambda: ["192.168.1.20"])
    text = "\n".join(banner.lines("0.0.0.0", 8123))
    assert "http://127.0.0.1:8123/" in text
    assert "http://192.168.1.20:8123/" in text
    assert "192.168" not in "\n".join(banner.lines("127.0.0.1", 8123))


@pytest.mark.django_db
@pytest.mark.urls("tests.config.probe")
def test_a_cookie_is_sent_again_after_a_month_and_not_before(client, settings):
    client.get("/probe/enter/ada/")
    assert settings.SESSION_COOKIE_NAME not in client.get("/probe/me/").cookies
    session = client.session
    session["sent"] -= middleware.RENEW_AFTER + 1
    session.save()
    assert settings.SESSION_COOKIE_NAME in client.get("/probe/me/").cookies
    assert settings.SESSION_COOKIE_NAME not in client.get("/probe/me/").cookies


def test_bodies_are_capped_under_any_asgi_server():
    sent = []

    async def receive():
        return {"type": "http.request", "body": b"x" * (bodies.FORM + 1), "more_body": True}

    async def send(message):
        sent.append(message)

    with ThreadPoolExecutor(1) as pool:  # Playwright may hold this thread's loop.
        pool.submit(asyncio.run, PooledHandler()({"path": "/", "headers": []}, receive, send)).result()
    assert sent[0]["status"] == 413


@pytest.mark.parametrize(("path", "served"), [("/campaigns/1/feed/", False), ("/campaigns/1/say/", True)])
def test_only_a_poll_is_dropped_for_waiting_too_long(monkeypatch, path, served):
    async def wait():
        async with queueing.turn({"path": path, "method": "GET"}, {}) as in_time:
            return in_time

    monkeypatch.setattr(queueing, "POLL_PATIENCE", 0)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, wait()).result() is served


@pytest.mark.django_db
def test_no_migration_is_missing(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
