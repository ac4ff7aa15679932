"""The real server, in a process of its own, on loopback."""

import http.client
import json
import multiprocessing
import os
import sys
from typing import NamedTuple
from urllib.parse import urlsplit

from ledger.cli.main import main

# Importing is most of a server's start, so each is forked from a process that has only done that.
PRELOADED = ["ledger.cli.main", "ledger.server.running", "uvicorn"]


class Reply(NamedTuple):
    status: int
    data: bytes
    headers: dict

    @property
    def json(self):
        return json.loads(self.data)


def _run(words, first, environment, *outputs):
    os.environ.clear()
    os.environ.update(environment)
    for number, pipe in enumerate(outputs, 1):
        os.dup2(pipe.fileno(), number)
    sys.stdout, sys.stderr = (os.fdopen(n, "w", buffering=1, encoding="utf-8") for n in (1, 2))
    sys.argv[1:] = words
    exec(first, {})
    main()


def _reader(pipe):
    with pipe:
        return os.fdopen(os.dup(pipe.fileno()), encoding="utf-8")


class Served:
    def __init__(self, *command, first=""):
        """`first` is Python that runs before it."""
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(PRELOADED)
        (out, its_out), (errors, its_errors) = (forks.Pipe(duplex=False) for _ in range(2))
        given = ([*command, "--json"], first, dict(os.environ), its_out, its_errors)
        self.process = forks.Process(target=_run, args=given)
        with its_out, its_errors:
            self.process.start()
        self._out, self._errors = _reader(out), _reader(errors)
        line = self._out.readline()
        assert line, self._errors.read()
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

    def post(self, who, verb, /, **inputs):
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
        """What it wrote to stderr, and has not told of yet."""
        if self._errors.closed:
            return ""
        self.process.kill()
        self.process.join()
        with self._out, self._errors:
            return self._errors.read()
