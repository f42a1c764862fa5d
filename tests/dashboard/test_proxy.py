"""The services under a path prefix, behind nginx with TLS, as the manual sets it up."""

import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from paretolab.keys import add_key
from tests.lab import PLANE, Lab, row
from tests.manual.pages import blocks
from tests.servers import Process, Server, free_port, program, until

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off; {temporary}
    server {{ listen 127.0.0.1:{port} ssl; ssl_certificate lab.crt; ssl_certificate_key lab.key; {locations} }}
}}
"""


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    """Its address, a key, and a client. `/bare/` has none of the manual's settings but `proxy_pass`."""
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    key = add_key(folder / "keys.json", "ada", "admin")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=lab -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *request.split(), "-keyout", "lab.key", "-out", "lab.crt"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    server, [location] = Server(folder), blocks("deploy.md", "nginx")
    locations = (
        location.replace("http://127.0.0.1:8000", server.url) + f"location /bare/ {{ proxy_pass {server.url}/; }}"
    )
    temporary = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, locations=locations, temporary=temporary))
    nginx = [program("nginx", "/usr/sbin"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    origin, trust = f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=folder / "lab.crt")
    headers = {"Authorization": f"Bearer {key}"}
    with (
        server,
        Process(nginx, folder / "nginx.log"),
        httpx.Client(
            base_url=f"{origin}/paretolab", verify=trust, headers=headers, trust_env=False, timeout=120
        ) as http,
    ):
        until(lambda: http.get("/healthz").is_success, ignoring=[httpx.TransportError])
        yield origin, key, http


@pytest.mark.parametrize("prefix", ["/paretolab", "/bare"])
def test_the_dashboard_works_and_never_leaves_its_prefix(page, proxy, prefix):
    origin, key, http = proxy
    root, seen = f"{origin}{prefix}/", []
    page.on("request", lambda request: seen.append(request.url))

    def note_links():
        seen.extend(page.locator("a[href], form[action]").evaluate_all("all => all.map(one => one.href ?? one.action)"))

    page.goto(f"{root}dashboard/new")
    page.get_by_label("Key").fill(key)
    page.get_by_role("button", name="Log in").click()
    expect(page).to_have_url(root)
    assert [(one["path"], one["secure"]) for one in page.context.cookies()] == [(prefix, True)]

    page.goto(f"{root}dashboard/new/")
    page.get_by_label("Campaign name").fill(prefix)
    for part, names in (("parameters", "xy"), ("objectives", "fg")):
        for place, name in enumerate(names):
            line = page.locator(f"[data-part={part}]").nth(place)
            for field, value in {"name": name, **({"min": "0", "max": "1"} if name in "xy" else {})}.items():
                line.locator(f"[name={field}]").fill(value)
    page.get_by_role("button", name="Create campaign").click()
    page.get_by_label("How many").fill("2")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download a worklist").click()
    assert len(Path(saving.value.path()).read_text("utf-8-sig").splitlines()) == 3

    Lab.at(http, page.url.rpartition("/")[2]).report(row(0.1, 0.9, 1, 2), row(0.9, 0.1, 2, 1))
    expect(page.locator(".front tbody tr")).to_have_count(2)
    expect(page.locator("#learned")).to_be_attached()
    note_links()
    page.get_by_role("link", name="All experiments").click()
    page.get_by_role("link", name="3", exact=True).click()
    page.get_by_label("Status").select_option("excluded")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#history tbody tr")).to_have_count(2)
    note_links()
    page.get_by_role("link", name="Campaigns").click()
    page.get_by_role("checkbox").first.check()
    note_links()
    page.get_by_role("button", name="Log out").click()
    expect(page).to_have_url(f"{root}login")
    assert (page.context.cookies(), [url for url in seen if not url.startswith((root, "data:", "blob:"))]) == ([], [])


def test_the_apis_page_sends_its_requests_under_the_prefix(page, proxy):
    origin, _, http = proxy
    page.goto(f"{origin}/paretolab/docs")
    block = page.locator(".opblock[id$='-healthz']")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    block.get_by_role("button", name="Execute").click()
    expect(block.locator(".live-responses-table")).to_contain_text('"ok"')
    created = http.post("/campaigns/", json=PLANE, follow_redirects=True)
    assert http.get(created.url.join(created.headers["Location"])).json()["id"] == created.json()["id"]
