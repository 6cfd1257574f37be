"""All the network that a browser gets: a SOCKS5 proxy on loopback, which leads only to the test's server."""

import contextlib
import select
import socket
import socketserver
import threading

# Each has its own cookies. On localhost a browser would allow more than it does on the plain HTTP of a home network.
HOSTS = ("gm.test", "phone.test", "display.test")
A_NAME = 3  # The kind of address that is not yet looked up.
GRANTED, REFUSED = (bytes([5, answer, 0, 1, 0, 0, 0, 0, 0, 0]) for answer in (0, 2))


class Network(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.server, self.port = server, self.server_address[1]
        self.reachable = set(HOSTS)  # Taking one out also breaks its open connections.
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *exception):
        self.reachable.clear()
        self.shutdown()
        self.server_close()


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError, IndexError):  # The browser hung up.
            host = self.wanted_host()
            if host in self.server.reachable:
                self.relay(host)
            else:
                self.request.sendall(REFUSED)

    def read(self, count):
        return self.request.recv(count, socket.MSG_WAITALL)

    def wanted_host(self):
        self.read(self.read(2)[1])
        self.request.sendall(b"\5\0")
        if self.read(4)[3] == A_NAME:
            return self.read(self.read(1)[0] + 2)[:-2].decode()

    def relay(self, host):
        with socket.create_connection(("127.0.0.1", self.server.server.port)) as server:
            self.request.sendall(GRANTED)
            other_end = {self.request: server, server: self.request}
            while True:
                ready = select.select(list(other_end), [], [], 0.1)[0]
                if host not in self.server.reachable:
                    return
                for end in ready:
                    if not (data := end.recv(1 << 16)):
                        return
                    other_end[end].sendall(data)
