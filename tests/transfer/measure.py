"""The figures in docs/performance.md: `python -m tests.transfer.measure [ENTRIES]`. Not a test, and not for Windows."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from pathlib import Path

import psutil

from tests.servers import Server

PLAY = "from tests.transfer.playing import Game; Game('godbound', 0).run(400)"
CSRF = "a" * 32
LONGEST = 900  # Seconds of rolling, at most.


def command(server, *arguments, out):
    start = time.monotonic()
    with out.open("wb") as file:
        process = subprocess.Popen([*server.program, *map(str, arguments)], env=server.env, stdout=file)
        # Sampled, because a child's own peak starts from its parent's.
        peak = worked = 0
        while process.poll() is None:
            peak, worked = max(peak, memory(process.pid)), sum(psutil.Process(process.pid).cpu_times()[:2])
            time.sleep(0.05)
    assert process.returncode == 0
    print(f"{arguments[0]}: {time.monotonic() - start:.0f} s, {worked:.0f} s of CPU, peak {peak} MB", flush=True)


def memory(pid):
    return psutil.Process(pid).memory_info().rss >> 20


def lengthen(document, entries):
    """The same evening again and again."""
    log, evening = document["log"], list(document["log"])
    while len(log) < entries:
        log.append(evening[len(log) % len(evening)] | {"seq": len(log) + 1})
    return document


class Browser:
    def __init__(self, server):
        self.url, self.jar = server.url, CookieJar()
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), KeepAnswer)

    def send(self, path, body=None, kind="application/x-www-form-urlencoded"):
        cookies = "; ".join(
            [f"gloaming_csrf={CSRF}", *(f"{each.name}={each.value}" for each in self.jar if "csrf" not in each.name)]
        )
        request = urllib.request.Request(
            self.url + path, body, {"Cookie": cookies, "X-CSRFToken": CSRF, "Content-Type": kind}
        )
        response = self.opener.open(request, timeout=LONGEST)
        assert response.status < 400, response.status
        self.jar.extract_cookies(response, request)
        return response


class KeepAnswer(urllib.request.HTTPErrorProcessor):
    def http_response(self, request, response):
        return response


def rolling_during(server, gm, label, job):
    """Ten rolls a second at another table, for as long as the job takes."""
    waits, peak, start = [], 0, time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(job)
        while not running.done() and time.monotonic() - start < LONGEST:
            sent = time.monotonic()
            gm.send("/campaigns/1/say/", b"text=1d20").read()
            waits.append((time.monotonic() - sent) * 1000)
            peak = max(peak, memory(server.process.pid))
            time.sleep(0.1)
        running.result()
    cuts = statistics.quantiles(waits, n=20, method="inclusive")
    rolls = f"{len(waits)} rolls: median {cuts[9]:.0f} ms, 95% {cuts[18]:.0f} ms, worst {max(waits):.0f} ms"
    print(f"{label}: {time.monotonic() - start:.0f} s, server peak {peak} MB; {rolls}", flush=True)


def main(entries, folder):
    server, file, again, said = Server(folder / "data", "config.settings"), folder / "a", folder / "b", folder / "said"
    server.manage("shell", "-c", PLAY)
    file.write_text(json.dumps(lengthen(json.loads(server.manage("export_campaign", 1)), entries)))
    command(server, "import_campaign", file, out=said)
    command(server, "export_campaign", 2, out=file)
    print(f"{entries} entries, {file.stat().st_size >> 20} MB")
    link = re.search(r"/seat/\S+", said.read_text(encoding="utf-8"))[0]
    own = server.manage("shell", "-v0", "-c", "print(Seat.objects.filter(campaign=1, is_gm=True)[0].link)").strip()
    body = (
        b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%b\r\n--x--\r\n' % file.read_bytes()
    )
    with server:
        gm, other = Browser(server), Browser(server)
        gm.send(own, b"")
        other.send(link, b"")
        jobs = {
            "nothing else": lambda: time.sleep(5),
            "upload": lambda: other.send("/campaigns/import/", body, "multipart/form-data; boundary=x").read(),
            "download": lambda: again.write_bytes(other.send("/campaigns/2/export/").read()),
            "CSV": lambda: other.send("/campaigns/2/log/export/").read(),
        }
        for label, job in jobs.items():
            rolling_during(server, gm, label, job)
    command(server, "export_campaign", 3, out=again)
    assert again.read_bytes() == file.read_bytes(), "The campaign did not come back the same."
    print(f"The same bytes came back. Cores: {os.cpu_count()}; load: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 100_000, Path(scratch))
