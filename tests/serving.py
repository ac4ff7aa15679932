"""The real server, in a process of its own, on loopback."""

import http.client
import json
import subprocess
from typing import NamedTuple
from urllib.parse import urlsplit

from tabletop import COMMAND


class Reply(NamedTuple):
    status: int
    data: bytes
    headers: dict

    @property
    def json(self):
        return json.loads(self.data)


class Served:
    def __init__(self, *command, first=""):
        """`first` is Python that runs before it."""
        words = [*COMMAND[:-1], first + COMMAND[-1], *command, "--json"]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        told = json.loads(line)
        self.url, keys = told["url"], told["keys"]
        self.port = urlsplit(self.url).port
        self.keys = {"gm": keys["gm"], "table": keys["table"], **keys["players"]}

    def link(self, who):
        return f"{self.url}/{who if who in ('gm', 'table') else 'player'}#{self.keys[who]}"

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def begin(self, connection, who, path, body=None, **headers):
        """`who` may be a key itself. With a body, it is a POST."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if who:
            headers["Authorization"] = f"Bearer {self.keys.get(who, who)}"
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request("GET" if body is None else "POST", path, data, headers)
        return connection.getresponse()

    def ask(self, who, path, body=None, **headers):
        connection = self.connect()
        try:
            path = path if path.startswith("/") else f"/api/{path}"
            response = self.begin(connection, who, path, body, **headers)
            return Reply(response.status, response.read(), dict(response.headers))
        finally:
            connection.close()

    def get(self, who, path):
        reply = self.ask(who, path)
        assert reply.status == 200, reply.data
        return reply.json

    def post(self, who, verb, **inputs):
        reply = self.ask(who, verb, inputs)
        assert reply.status == 200, reply.data
        return reply.json

    def stream(self, who):
        """The log's length, as each message gives it."""
        with self.begin(self.connect(), who, "/api/events") as response:
            assert response.status == 200, response.status
            for line in response:
                if line.startswith(b"data: {"):
                    yield json.loads(line.removeprefix(b"data: "))["events"]

    def stop(self):
        """What it wrote to stderr."""
        self.process.kill()
        return self.process.communicate()[1].decode()
