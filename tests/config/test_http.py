import gzip
import http.client
import json
import re
import socket
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings

from config import bodies
from config.server import handler
from tests.config.client import display_path, open_socket, send

GZIP = {"Accept-Encoding": "gzip"}
MULTIPART = {"Content-Type": "multipart/form-data; boundary=cut"}


def form_with_file(size):
    return (
        b'--cut\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n' + b"x" * size + b"\r\n--cut--\r\n"
    )


def test_a_page_has_a_strict_policy_and_is_not_cached(probe):
    headers = send(probe.port, "/probe/html/").headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert f"connect-src 'self' ws://127.0.0.1:{probe.port};" in policy
    assert "unsafe" not in policy
    assert headers["Referrer-Policy"] == "strict-origin"
    assert headers["Cache-Control"] == "no-store"
    assert "Cross-Origin-Opener-Policy" not in headers


@pytest.mark.parametrize(("kind", "encoding"), [("html", "gzip"), ("json", "gzip"), ("picture", None)])
def test_text_is_compressed_and_pictures_are_not(probe, kind, encoding):
    assert send(probe.port, f"/probe/{kind}/", GZIP).headers["Content-Encoding"] == encoding


def test_static_files_are_compressed_and_cached_for_good(probe):
    page = send(probe.port, "/").body.decode()
    addresses = re.findall(r'"(/static/[0-9a-f]{12}/[^"#]+)', page)
    assert addresses
    for address in addresses:
        response = send(probe.port, address)
        assert response.status == 200, address
        assert "immutable" in response.headers["Cache-Control"]
    htmx = next(address for address in addresses if address.endswith("htmx-2.min.js"))
    assert gzip.decompress(send(probe.port, htmx, GZIP).body) == send(probe.port, htmx).body
    assert send(probe.port, re.sub("[0-9a-f]{12}", "0" * 12, htmx)).status == 404


@pytest.mark.parametrize("host", ["localhost:1", "192.168.1.20:8000", "[fe80::1]:8000", socket.gethostname()])
def test_it_answers_to_addresses_and_its_own_names(probe, host):
    assert send(probe.port, "/healthz", {"Host": host}).status == 200


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.example", "localhost.example"])
def test_another_name_is_told_which_setting_would_allow_it(probe, host):
    response = send(probe.port, "/healthz", {"Host": host})
    assert response.status == 400
    assert b"GLOAMING_HOSTS" in response.body


def test_only_its_own_pages_open_sockets(probe):
    path, own = f"/ws{display_path(probe)}feed/", f"gm.test:{probe.port}"
    assert open_socket(probe.port, f"ws://{own}{path}", f"http://{own}") == 101
    for origin in ("http://gm.test:1", "http://gm.test", "http://other.example", "null"):
        assert open_socket(probe.port, f"ws://{own}{path}", origin) == 403
    assert open_socket(probe.port, f"ws://other.example{path}", "http://other.example") == 403
    assert open_socket(probe.port, f"ws://{own}/ws/nothing/here/", f"http://{own}") == 403


def test_requests_share_a_few_connections_and_reach_the_servers_loop(probe):
    answers = [json.loads(send(probe.port, "/probe/where/").body) for _ in range(30)]
    assert len({answer["connection"] for answer in answers}) <= handler.THREADS
    assert {answer["loop"] for answer in answers} == {"MainThread"}


def test_a_forwarded_address_counts_for_nothing_without_a_proxy(probe):
    assert json.loads(send(probe.port, "/probe/where/", {"X-Forwarded-For": "192.0.2.1"}).body)["ip"] == "127.0.0.1"


def test_a_stream_is_sent_as_it_is_made(probe):
    with closing(http.client.HTTPConnection("127.0.0.1", probe.port, timeout=60)) as connection:
        connection.request("GET", "/probe/stream/")
        response = connection.getresponse()
        assert response.read(100_000) == b"x" * 100_000
        send(probe.port, "/probe/release/")
        assert response.read() == b"end"


def test_a_file_is_sent_whole(probe):
    expected = Path(__file__).with_name("probe.py").read_bytes()
    assert send(probe.port, "/probe/file/").body == expected
    assert gzip.decompress(send(probe.port, "/probe/file/", GZIP).body) == expected


@pytest.mark.parametrize(("path", "size"), [("/probe/upload/", bodies.PICTURE), ("/probe/import/", 20 * bodies.MB)])
def test_a_file_within_its_limit_arrives(probe, path, size):
    assert send(probe.port, path, MULTIPART, form_with_file(size)).body == str(size).encode()


@pytest.mark.parametrize(
    ("path", "headers", "megabytes"),
    [
        ("/probe/upload/", {}, 1),
        ("/probe/import/", {}, 1),
        ("/probe/upload/", MULTIPART, 15),
        ("/probe/upload/?next=/import/", MULTIPART, 15),
        ("/probe/import/", MULTIPART, 200),
    ],
)
def test_too_large_a_body_is_refused_before_it_is_sent(probe, path, headers, megabytes):
    response = send(probe.port, path, headers | {"Content-Length": str((megabytes + 1) * bodies.MB)}, b"")
    assert response.status == 413
    assert f"{megabytes} MB".encode() in response.body


@pytest.mark.parametrize("chunked", [False, True])
def test_a_sender_that_goes_on_to_the_end_still_hears_the_refusal(probe, chunked):
    body = b"x" * 3 * bodies.MB
    assert send(probe.port, "/probe/upload/", body=iter([body]) if chunked else body).status == 413


def test_an_error_is_logged_without_the_link(probe):
    assert send(probe.port, "/seat/Tok-en_1/fail/?next=%2Fjoin%2FTok-en_2%2F").status == 500
    send(probe.port, "/join/Tok-en_3/", body=b"")  # No CSRF token.
    assert "RuntimeError: broken at /seat/***/fail/" in probe.log
    assert "Tok-en" not in probe.log


def test_a_guests_cookie_lasts_for_years(probe):
    cookies = send(probe.port, "/probe/enter/guest/").headers.get_all("Set-Cookie")
    assert all(cookie.startswith("gloaming_") for cookie in cookies)
    (session,) = (cookie for cookie in cookies if cookie.startswith(settings.SESSION_COOKIE_NAME))
    assert int(re.search(r"Max-Age=(\d+)", session)[1]) > 5 * 365 * 86400
