"""What stands in for Discord, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "s3cret-t0ken"
SILENCE = (None, None, None)


class StandIn(ThreadingHTTPServer):
    """It gives its `answers` in turn, each a status, a body and headers, and then takes all."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/api/webhooks/1/{TOKEN}"
        self.answers, self.requests, self.messages = [], [], []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, dict(self.headers), body))
        status, answer, headers = (
            self.server.answers.pop(0) if self.server.answers else (200, {}, {})
        )
        if len(body["content"].encode("utf-16-le")) > 4_000:
            status = 400
        if status == 200:
            self.server.messages.append(body["content"])
        if status:
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def do_CONNECT(self):
        """As a proxy, it hears where a request was bound for, and lets none through."""
        self.server.requests.append(self.path)
        self.send_error(502)

    def log_message(self, *args):
        pass
