import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from paretolab import Client


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


class Relay(BaseHTTPRequestHandler):
    """Passes each request to the real server, and then spoils the replies to POSTs as `server.mishaps` says."""

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(self.headers)
        reply = self.server.http.request(self.command, self.path, content=body, headers=dict(self.headers))
        mishap = self.server.mishaps.pop(0) if self.command == "POST" and self.server.mishaps else None
        if mishap == "drop":
            return
        content = b"<html>try later</html>" if mishap else reply.content
        self.send_response(mishap or reply.status_code)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = relay

    def log_message(self, *_):
        pass


@pytest.fixture
def relay(server):
    """An unreliable network in front of the server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay, httpx.Client(trust_env=False, timeout=60) as http:
        http.base_url = server.url
        relay.http, relay.mishaps, relay.seen, relay.url = http, [], [], f"http://127.0.0.1:{relay.server_port}"
        threading.Thread(target=relay.serve_forever, args=(0.01,)).start()
        yield relay
        relay.shutdown()
