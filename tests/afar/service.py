"""A tunnel's service on loopback: nginx with TLS, and stand-ins for the providers' programs."""

import json
import shlex
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.config.client import trusting
from tests.servers import free_port

# As each program prints it. SITE stands for the provider's own pages, and ADDRESS for the tunnel's.
OUTPUTS = {
    "ssh": """\
Welcome to localhost.run!
To set up and manage custom domains go to SITE/
{"connection_id":"c1","event":"authn","message":"authenticated as anonymous user"}
{"connection_id":"c1","event":"tcpip-forward","message":"NAME tunneled with tls termination, ADDRESS\\r\\n\
create an account: SITE/docs/","address":"NAME","status":"success"}
""",
    "cloudflared": """\
2027-01-01T18:00:00Z INF Thank you for trying Cloudflare Tunnel. It is subject to terms (SITE/website-terms/).
2027-01-01T18:00:00Z INF Requesting new quick Tunnel on trycloudflare.com...
2027-01-01T18:00:03Z INF +------------------------------------------------------+
2027-01-01T18:00:03Z INF |  Your quick Tunnel has been created! Visit it at:    |
2027-01-01T18:00:03Z INF |  ADDRESS                                             |
2027-01-01T18:00:03Z INF +------------------------------------------------------+
2027-01-01T18:00:03Z INF Settings: map[ha-connections:1 protocol:quic url:http://127.0.0.1:{port}]
""",
    "tailscale": """\
Available on the internet:

ADDRESS/
|-- proxy http://127.0.0.1:{port}

Press Ctrl+C to exit.
""",
    "clo": "\x1b[32mСервис опубликован: http://localhost:{port} -> ADDRESS\x1b[0m\n",
}

# Like Cloudflare, it appends to X-Forwarded-For. Like some, it does not pass Host on. The test names the visitor.
NGINX = """
daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log;
events {{}}
http {{
    access_log off; {scratch}
    ssl_certificate {folder}/certificate.pem; ssl_certificate_key {folder}/key.pem;
    ssl_protocols TLSv1.2 TLSv1.3;
    map $http_upgrade $upgrading {{ default upgrade; "" ""; }}
    map $http_user_agent $asker {{ default browser; Gloaming checker; }}
    map $http_visitor $visitor {{ default $http_visitor; "" 203.0.113.1; }}
    map $http_x_forwarded_for $chain {{ default "$http_x_forwarded_for, $visitor"; "" $visitor; }}
    server {{
        listen 127.0.0.1:{port} ssl {options};
        location / {{
            if (-f {folder}/$asker.200) {{ return 200 "Tunnel is offline"; }}
            if (-f {folder}/$asker.302) {{ return 302 {site}; }}
            if (-f {folder}/$asker.404) {{ return 404 "No such tunnel"; }}
            if (-f {folder}/$asker.nothing) {{ proxy_pass http://127.0.0.1:{silent}; }}
            proxy_pass http://127.0.0.1:{inner};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $upgrading;
            proxy_set_header X-Forwarded-For $chain;
            proxy_set_header CF-Connecting-IP $visitor;
        }}
    }}
    server {{
        listen 127.0.0.1:{port} ssl;
        server_name www.tunnel.test;
        access_log {folder}/site.log;
        return 200 "Terms of use";
    }}
}}"""


def wait_for(condition, seconds=60):
    """Return what `condition` gives once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never came to be"
        time.sleep(0.05)
    return found


def is_open(port):
    with socket.socket() as attempt:
        return attempt.connect_ex(("127.0.0.1", port)) == 0


class Service:
    """Any name under tunnel.test leads through `port` to `inner`, where a tunnel's program listens."""

    def __init__(self, folder, nginx, openssl, options=""):
        self.folder, self.port, self.inner, self.silent = folder, free_port(), free_port(), free_port()
        self.site, self._nginx = self.origin("www"), nginx
        make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out certificate.pem"
        names = ["-subj", "/CN=tunnel.test", "-addext", "subjectAltName=DNS:*.tunnel.test,IP:127.0.0.1"]
        subprocess.run([openssl, *make.split(), *names], cwd=folder, check=True, capture_output=True)
        self.tls = trusting(folder / "certificate.pem")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(NGINX.format(**vars(self), scratch=scratch, options=options))
        (folder / "inner").write_text(str(self.inner))
        (folder / "bin").mkdir()
        for name in (*OUTPUTS, "other"):
            self.install(name)
        # With nothing else on PATH, no real provider's program can be found.
        self.env = {"PATH": folder / "bin", "SSL_CERT_FILE": folder / "certificate.pem"}
        self.reset()

    def __enter__(self):
        self.process = subprocess.Popen([self._nginx, "-e", "stderr", "-c", self.folder / "nginx.conf"])
        wait_for(lambda: self.process.poll() is not None or is_open(self.port))
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()

    def install(self, name, *command):
        command = command or (sys.executable, "-IS", Path(__file__).with_name("stand_in.py"), self.folder, name)
        (file := self.folder / "bin" / name).write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
        file.chmod(0o755)

    def origin(self, name):
        return f"https://{name}.tunnel.test:{self.port}"

    def output(self, program, name):
        text = OUTPUTS[program].replace("ADDRESS", self.origin(name)).replace("SITE", self.site)
        return text.replace("NAME", f"{name}.tunnel.test")

    @contextmanager
    def answering(self, answer):
        """Meanwhile it gives browsers its own 200, 302 or 404, or leaves them waiting with "nothing"."""
        with socket.create_server(("127.0.0.1", self.silent)):
            (flag := self.folder / f"browser.{answer}").touch()
            yield
            flag.unlink()

    def reset(self):
        for name in ("says", "runs", "site.log"):
            (self.folder / name).write_text("")

    def will_say(self, text):
        """Set what the next run prints. One that is running does not see it."""
        (self.folder / "says").unlink()
        self.say(text)

    def say(self, text):
        with (self.folder / "says").open("a", encoding="utf-8") as says:
            says.write(text)

    @property
    def runs(self):
        """Each stand-in that was started: its process id, name and arguments."""
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]
