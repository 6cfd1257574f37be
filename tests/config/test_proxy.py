"""deploy/nginx.conf, run for real on loopback with only its name, ports and paths changed."""

import json
import re
import socket
import subprocess
import time
from types import SimpleNamespace

import pytest

from config import bodies
from tests.config.client import display_path, open_socket, send, trusting
from tests.programs import need
from tests.servers import ROOT, Server, free_port


def configuration(folder, upstream, plain, secure):
    site = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/letsencrypt/live/games.example.org": str(folder),
        "/var/log/nginx": str(folder),
        "games.example.org": "games.test",
    }.items():
        assert old in site
        site = site.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    return f"""daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log;
        events {{}} http {{ access_log {folder}/access.log; {scratch}\n{site} }}"""


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    program = need("nginx")
    folder, plain, port = tmp_path_factory.mktemp("proxy"), free_port(), free_port()
    host = f"games.test:{port}"
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=games.test"
    names = ["-addext", "subjectAltName=DNS:games.test,IP:127.0.0.1"]
    subprocess.run([need("openssl"), *certificate.split(), *names], cwd=folder, check=True, capture_output=True)
    tls = trusting(folder / "fullchain.pem")

    def request(path, headers=None, body=None):
        return send(port, path, {"Host": host} | (headers or {}), body, tls)

    with Server(folder / "data", "tests.config.probe_settings", env={"GLOAMING_PUBLIC_URL": f"https://{host}"}) as app:
        (folder / "nginx.conf").write_text(configuration(folder, app.port, plain, port))
        nginx = subprocess.Popen([program, "-e", folder / "error.log", "-c", folder / "nginx.conf"])
        try:
            for _ in range(600):
                with socket.socket() as attempt:
                    if nginx.poll() is not None or attempt.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield SimpleNamespace(app=app, folder=folder, host=host, port=port, plain=plain, tls=tls, send=request)
        finally:
            nginx.terminate()
            nginx.wait()


def test_the_deployment_check_is_clean(proxy):
    assert "no issues" in proxy.app.manage("check", "--deploy", "--fail-level", "WARNING")


def test_there_is_no_hosts_link(proxy):
    assert "/host/" not in proxy.app.log and not (proxy.app.data / "host-link").exists()
    assert proxy.send("/host/").status == 404


def test_one_setting_gives_secure_cookies_and_headers(proxy):
    response = proxy.send("/probe/enter/ada/")
    cookies = response.headers.get_all("Set-Cookie")
    assert cookies and all("; Secure" in cookie for cookie in cookies)
    assert f"wss://{proxy.host}" in response.headers["Content-Security-Policy"]
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert json.loads(proxy.send("/probe/where/", {"X-Forwarded-For": "192.0.2.1"}).body)["ip"] == "127.0.0.1"


def test_a_form_is_accepted_from_the_public_origin_only(proxy):
    secret = re.search(r"gloaming_csrf=(\w+)", str(proxy.send("/probe/enter/bo/").headers))[1]
    headers = {"Cookie": f"gloaming_csrf={secret}", "X-CSRFToken": secret}
    assert proxy.send("/i18n/", headers | {"Origin": f"https://{proxy.host}"}, b"").status == 302
    assert proxy.send("/i18n/", headers | {"Origin": "https://other.example"}, b"").status == 403


def test_plain_http_is_sent_to_https(proxy):
    assert send(proxy.plain, "/a/", {"Host": "games.test"}).headers["Location"] == "https://games.test/a/"
    assert send(proxy.app.port, "/a/").headers["Location"] == f"https://{proxy.host}/a/"


def test_uploads_pass_through_and_keep_their_limits(proxy):
    assert proxy.send("/probe/upload/", body=b"x" * bodies.FORM).body == str(bodies.FORM).encode()
    assert proxy.send("/probe/upload/", body=b"x" * 2 * bodies.FORM).status == 413


def test_a_socket_opens_and_no_log_holds_a_link_even_when_the_server_is_down(proxy):
    path = display_path(proxy.app)
    url = f"wss://{proxy.host}/ws{path}feed/"
    assert proxy.send(path).status == 200
    assert open_socket(proxy.port, url, f"https://{proxy.host}", proxy.tls) == 101
    assert open_socket(proxy.port, url, f"http://{proxy.host}", proxy.tls) == 403
    send(proxy.plain, path, {"Host": "games.test"})
    proxy.send(f"/healthz?next={path}", {"Referer": f"https://{proxy.host}{path}"})
    proxy.app.stop()
    assert proxy.send(path).status == 502
    proxy.app.start()

    logs = "".join(file.read_text() for file in proxy.folder.glob("*.log"))
    assert "/ws/display/*** 101" in logs
    assert "/display/*** 502" in logs
    assert path.split("/")[2] not in logs
