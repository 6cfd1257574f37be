"""HTTP with nothing added or followed, and the shape of a refusal."""

import http.client
import json
import socket
import ssl
from contextlib import closing

from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect


def trusting(certificate):
    """TLS 1.2: under 1.3, the threaded websocket client sometimes stalls in its handshake."""
    tls = ssl.create_default_context(cafile=certificate)
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    return tls


def send(port, path, headers=None, body=None, tls=None):
    if tls:
        connection = http.client.HTTPSConnection("127.0.0.1", port, timeout=60, context=tls)
    else:
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    with closing(connection):
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response


def display_path(server):
    return json.loads(server.manage("demo", "--json"))["godbound"]["display"]


def open_socket(port, url, origin, tls=None):
    """The handshake's status. It goes to loopback, whatever name the URL holds."""
    with socket.create_connection(("127.0.0.1", port), timeout=30) as raw:
        try:
            with connect(url, sock=raw, origin=origin, ssl=tls, open_timeout=60) as opened:
                assert opened.ping().wait(30)
                return opened.response.status_code
        except InvalidStatus as error:
            return error.response.status_code


def refusal(done):
    """The one line that a failed command printed."""
    assert done.returncode != 0
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line
