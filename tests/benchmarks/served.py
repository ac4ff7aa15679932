"""A server on loopback with its streams open, and how long a write takes to be heard."""

import json
import os
import selectors
import signal
import socket
import subprocess
import time

STREAMS = 50


class Served:
    def __init__(self, command):
        self.process = subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE)
        told = json.loads(self.process.stdout.readline())
        self.port, self.keys = int(told["url"].rpartition(":")[2]), told["keys"]
        self.streams = [self._send("GET", "events", "table") for _ in range(STREAMS)]
        self.drain()

    def _send(self, method, path, who, body=""):
        connection = socket.create_connection(("127.0.0.1", self.port))
        head = f"{method} /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
        head += f"Authorization: Bearer {self.keys[who]}\r\nContent-Length: {len(body)}\r\n"
        head += f"Idempotency-Key: {time.time_ns()}\r\n"
        connection.sendall(f"{head}\r\n{body}".encode())
        return connection

    def _arrivals(self, sockets, patience):
        """When each first had something to read, and what."""
        arrived = {}
        with selectors.DefaultSelector() as selector:
            for each in sockets:
                selector.register(each, selectors.EVENT_READ)
            while len(arrived) < len(sockets) and (ready := selector.select(patience)):
                for key, _ in ready:
                    arrived[key.fileobj] = time.perf_counter(), key.fileobj.recv(65_536)
                    selector.unregister(key.fileobj)
        return arrived

    def drain(self):
        while self._arrivals(self.streams, 0.2):
            pass

    def heard(self, since):
        """Seconds until the last stream has its message."""
        arrived = self._arrivals(self.streams, 10)
        return max(arrived[each][0] for each in self.streams) - since

    def post(self, verb, **inputs):
        """Seconds until the answer, and until every stream has heard."""
        start = time.perf_counter()
        with self._send("POST", verb, "gm", json.dumps(inputs)) as asking:
            arrived = self._arrivals([asking, *self.streams], 10)
            _finish(asking, arrived[asking][1])
        return arrived[asking][0] - start, max(arrived[each][0] for each in self.streams) - start

    def get(self, path, who="gm"):
        start = time.perf_counter()
        with self._send("GET", path, who) as asking:
            _finish(asking, asking.recv(65_536))
        return time.perf_counter() - start

    def stop(self):
        """Peak memory, as `os.wait4` gives it."""
        self.process.send_signal(signal.SIGINT)
        _, self.process.returncode, usage = os.wait4(self.process.pid, 0)
        return usage


def _finish(connection, first):
    if not first.startswith(b"HTTP/1.1 200"):
        raise SystemExit(f"refused: {first + connection.recv(999)}")
    while connection.recv(65_536):
        pass
