import csv
from pathlib import Path

from playwright.sync_api import expect

from paretolab.keys import add_key
from tests.lab import Lab
from tests.servers import Server

NAME = "<script>alert(1)</script>"
MARKUP = "<b>yield</b> %{x} & co"


def fill(row, **fields):
    for name, value in fields.items():
        box = row.locator(f"[name={name}]")
        box.select_option(value) if name in ("type", "goal") else box.fill(value)


def download(page, button):
    with page.expect_download() as saving:
        button.click()
    return Path(saving.value.path())


def upload(page, path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.DictWriter(file, list(rows[0]))
        sheet.writeheader()
        sheet.writerows(rows)
    page.get_by_label("CSV or Excel file").set_input_files(path)
    page.get_by_role("button", name="Upload").click()


def point_at_the_front(page, place):
    ring = page.locator("[data-name=trajectory] .scatterlayer .trace").last.locator(".point").nth(place)
    ring.scroll_into_view_if_needed()
    box = ring.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)


def test_a_scientist_goes_from_nothing_to_a_recipe_on_the_front(page, server, tmp_path):
    page.goto(server.url)
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Campaign name").fill(NAME)
    parameters, objectives = page.locator("[data-part=parameters]"), page.locator("[data-part=objectives]")
    fill(parameters.first, name="T (°C)", min="80", max="20", step="5")
    fill(parameters.last, name="mix/solvent", type="categorical", values="=1+1; <i>2,2-water</i>")
    fill(objectives.first, name=MARKUP)
    fill(objectives.last, name="cost", goal="min", unit="€")
    page.get_by_role("button", name="Create campaign").click()
    expect(page.locator("output.bad")).to_contain_text("must be below")
    fill(parameters.first, min="20", max="80")
    page.get_by_role("button", name="Create campaign").click()
    expect(page.locator("h1")).to_contain_text(NAME)

    page.get_by_label("How many").fill("5")
    worklist = download(page, page.get_by_role("button", name="Download a worklist"))
    expect(page.locator(".pending tbody tr")).to_have_count(5)
    rows = list(csv.DictReader(worklist.read_text("utf-8-sig").splitlines()))
    cost = next(header for header in rows[0] if header.startswith("cost"))
    for row, readings in zip(rows, [(870, 5), (40, 1), (30, 4), (20, 3), (10, "dear")], strict=True):
        row[MARKUP], row[cost] = readings
    upload(page, tmp_path / "results.csv", rows)
    expect(page.locator("[data-action=upload] output.bad")).to_contain_text("row 6")
    upload(page, tmp_path / "results.csv", rows[:4])
    expect(page.locator(".front tbody tr")).to_have_count(2)
    expect(page.locator(".pending tbody tr")).to_have_count(1)
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Cancel them").click()
    expect(page.locator(".pending")).to_have_count(0)
    expect(page.locator("#model progress")).to_have_count(4)

    expect(page.locator("[data-name=trajectory] .xtitle")).to_contain_text(MARKUP)
    point_at_the_front(page, 0)
    hover = page.locator("[data-name=trajectory] .hovertext")
    expect(hover).to_contain_text(f"{MARKUP}: 870")
    expect(hover).to_contain_text(f"T (°C): {rows[0]['T (°C)']}")
    page.mouse.down()
    page.mouse.up()
    recipe = page.locator("[data-name=trajectory] .recipe")
    expect(recipe).to_contain_text(rows[0]["mix/solvent"].lstrip("'"))

    recipe.get_by_role("link").click()
    page.get_by_label(MARKUP).fill("87")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#history tbody tr")).to_contain_text(["870", "87"])
    page.get_by_label("Status").select_option("excluded")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#history tbody tr")).to_have_count(3)
    page.get_by_role("link", name=NAME).click()
    expect(page.locator(".front tbody td:first-child")).to_have_text(["2"])

    # Off the steps, so that it cannot be the recipe that was cancelled.
    result = {"parameters": {"T (°C)": 22, "mix/solvent": "=1+1"}, "outcomes": {MARKUP: 99, "cost": 2}}
    server.http.post(f"/campaigns/{page.url.rpartition('/')[2]}/results", json={"results": [result]}).raise_for_status()
    expect(page.locator(".front tbody td:first-child")).to_have_text(["6", "2"])
    expect(page.locator("[data-name=trajectory] .scatterlayer .trace").last.locator(".point")).to_have_count(2)


def measured_campaign(server):
    spec = server.http.get("/instruments/dtlz2/campaign", params={"dim": 3}).json()
    campaign = server.http.post("/campaigns", json=spec | {"strategy": "sobol", "seed": 1}).json()["id"]
    batch = server.http.post(f"/campaigns/{campaign}/suggest", json={"count": 20}).json()
    results = server.http.post("/instruments/dtlz2/measure", params={"dim": 3}, json=batch).json()
    server.http.post(f"/campaigns/{campaign}/results", json=results).raise_for_status()
    return campaign


def test_a_report_file_works_offline_and_saves_its_figures(page, server, tmp_path):
    report = tmp_path / "report.html"
    report.write_bytes(server.http.get(f"/reports/campaigns/{measured_campaign(server)}?format=html").content)
    page.context.set_offline(True)
    page.goto(report.as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    figure = page.locator("[data-name=parallel]")
    assert b"scatterlayer" in download(page, figure.get_by_role("button", name="SVG")).read_bytes()
    assert download(page, figure.get_by_role("button", name="PNG")).read_bytes().startswith(b"\x89PNG")


def test_with_keys_a_browser_logs_in_and_acts_through_the_metrics_service_alone(page, tmp_path):
    keys = {role: add_key(tmp_path / "keys.json", role, role) for role in ("viewer", "robot")}
    with Server(tmp_path) as lab, Server(tmp_path, "metrics", optimiser_url=lab.url) as metrics:
        lab.http.headers["Authorization"] = f"Bearer {keys['robot']}"
        campaign = measured_campaign(lab)
        for path in ("/", f"/reports/campaigns/{campaign}", f"/dashboard/api/campaigns/{campaign}"):
            assert metrics.http.get(path).status_code == 401

        def log_in(key):
            page.get_by_label("Key").fill(key)
            page.get_by_role("button", name="Log in").click()

        page.goto(metrics.url)
        log_in("wröng")
        expect(page.get_by_text("does not know that key")).to_be_visible()
        log_in(keys["viewer"])
        page.get_by_role("link", name=campaign).click()
        expect(page.locator(".front")).to_be_visible()
        expect(page.get_by_role("button", name="Download a worklist")).to_have_count(0)
        assert page.request.post(f"{metrics.url}/dashboard/api/campaigns/{campaign}/suggest").status == 403
        [cookie] = page.context.cookies()
        assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Strict")

        page.get_by_role("button", name="Log out").click()
        expect(page.get_by_label("Key")).to_be_visible()
        assert not page.context.cookies()
        log_in(keys["robot"])
        page.get_by_role("link", name=campaign).click()
        assert download(page, page.get_by_role("button", name="Download a worklist")).read_bytes().count(b"\n") == 9
        foreign = {"Origin": "http://127.0.0.1:1"}
        assert (
            page.request.post(f"{metrics.url}/dashboard/api/campaigns/{campaign}/suggest", headers=foreign).status
            == 403
        )

        page.get_by_role("link", name="Campaigns").click()
        page.get_by_role("checkbox").check()
        page.get_by_role("button", name="Compare").click()
        expect(page.locator("h1")).to_have_text("Runs compared")


def test_the_model_panel_says_how_alike_an_earlier_campaign_is(page, server):
    results = [{"parameters": {"x": n / 9, "y": n * 4 % 9 / 9}, "outcomes": {"f": n, "g": -n}} for n in range(9)]
    Lab(server.http, name=MARKUP + " before").report(*results)
    (lab := Lab(server.http, learn_from=[MARKUP + " before"])).report(*results)
    page.goto(f"{server.url}/dashboard{lab.path}")
    expect(page.locator("#learned")).to_contain_text(f"Likeness of {MARKUP} before: ")
