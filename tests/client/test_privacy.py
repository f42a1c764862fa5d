"""Who else can read a key on the network, or a campaign on the disk."""

import os
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from paretolab import Client
from paretolab.drafts import drafting
from paretolab.errors import Invalid, Unavailable
from tests.lab import Lab
from tests.servers import program, run_paretolab

REMOTE = "http://lab-server.invalid:8000"
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


@pytest.fixture
def sent(monkeypatch):
    """The requests that a client sends. None leaves the process."""
    requests = []

    def reply(_, request):
        requests.append(request)
        return httpx.Response(200, json={"campaigns": []})

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", reply)
    for name in ("PARETOLAB_KEY", "PARETOLAB_ALLOW_HTTP"):
        monkeypatch.delenv(name, raising=False)
    return requests


@pytest.mark.parametrize(
    ("url", "options", "variables"),
    [
        (REMOTE, {"key": "secret"}, {}),
        (REMOTE, {}, {"KEY": "secret"}),
        (REMOTE, {"key": "secret"}, {"ALLOW_HTTP": "0"}),
        (REMOTE, {"key": "secret", "allow_http": False}, {"ALLOW_HTTP": "1"}),
        ("http://localhost.invalid", {"key": "secret"}, {}),
        ("http://ada:secret@lab-server.invalid", {}, {}),
    ],
)
def test_a_key_is_not_sent_unencrypted_to_another_host(sent, monkeypatch, url, options, variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"PARETOLAB_{name}", value)
    with pytest.raises(Invalid, match=r"unencrypted.*PARETOLAB_ALLOW_HTTP") as refusal:
        Client(url, **options).campaigns()
    assert sent == []
    assert "secret" not in refusal.value.problem().model_dump_json()


@pytest.mark.parametrize(
    ("url", "options", "variable"),
    [
        (REMOTE, {"allow_http": True}, ""),
        (REMOTE, {}, "1"),
        ("https://lab-server.invalid", {}, ""),
        ("http://localhost:8000", {}, ""),
        ("http://[::1]:8000", {}, ""),
    ],
)
def test_a_key_is_sent_with_tls_on_loopback_or_when_the_caller_allows_it(sent, monkeypatch, url, options, variable):
    monkeypatch.setenv("PARETOLAB_ALLOW_HTTP", variable)
    with Client(url, key="secret", **options) as client:
        client.campaigns()
    assert [request.headers["Authorization"] for request in sent] == ["Bearer secret"]


class NoCampaigns(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"campaigns": []}')


def test_a_labs_own_certificate_is_trusted_on_loopback_only_through_ssl_cert_file(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=lab -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([program("openssl"), *make.split(), "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), NoCampaigns) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"https://127.0.0.1:{server.server_port}"
        try:
            with Client(url, retry_for=0) as client, pytest.raises(Unavailable, match="CERTIFICATE_VERIFY_FAILED"):
                client.campaigns()
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
            with Client(url, retry_for=0) as client:
                assert client.campaigns() == []
        finally:
            server.shutdown()


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@posix
def test_only_its_owner_can_read_a_backup_or_an_export(server, tmp_path, usual_umask):
    backup, export = tmp_path / "backup.gz", tmp_path / "export.gz"
    campaign = Lab(server.http).id
    export.write_text("an older export")
    assert run_paretolab("backup", backup, "--data-dir", server.folder).returncode == 0
    assert run_paretolab("export", campaign, export, "--force", url=server.url).returncode == 0
    assert [path.stat().st_mode & 0o777 for path in (backup, export)] == [0o600, 0o600]


@posix
def test_a_private_file_is_private_before_its_first_byte_whatever_a_crash_left(tmp_path, usual_umask):
    (tmp_path / "backup.part").write_text("half of one")
    with drafting(tmp_path / "backup", private=True) as file:
        assert os.fstat(file.fileno()).st_mode & 0o777 == 0o600
