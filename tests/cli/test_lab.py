import csv
import json
import shlex
import uuid
from pathlib import Path

import pytest
from typer.testing import CliRunner

from paretolab.errors import Conflict, Invalid
from paretolab_cli.lab import app
from tests.sheets.samples import saved, workbook

SPEC = """\
strategy: sobol
parameters:
  - {name: x, min: 0, max: 10, unit: mL}
  - {name: "[red]base", type: categorical, values: ["[/x]", ":smile:", KOH]}
objectives:
  - {name: a, goal: min, threshold: 5}
  - {name: b, goal: min, threshold: 6, valid: [0, 100]}
"""
HEADER = "x,[red]base,a,b\n"


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    """Runs a command line in which `@` stands for a fresh campaign, and gives what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARETOLAB_URL", server.url)
    name = f"[b]{uuid.uuid4().hex}"

    def run(line):
        result = CliRunner().invoke(app, shlex.split(line.replace("@", name)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in line else result.output.replace(name, "@")

    Path(f"{name}.yaml").write_text(SPEC)
    assert "Campaign @ " in run("create @.yaml")
    return run


def report(run, rows, options=""):
    Path("sheet.csv").write_text(HEADER + rows)
    return run(f"report @ sheet.csv {options}")


def words(output):
    return [line.split() for line in output.splitlines()]


def test_a_worklist_is_filled_in_and_reported(run):
    run("suggest @ -n 3 --out plate.csv")
    rows = list(csv.DictReader(Path("plate.csv").read_text("utf-8-sig").splitlines()))
    with Path("plate.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows([rows[0] | {"a": "1,0", "b": 4}, rows[1] | {"a": 3, "b": 2}, rows[2]])
    assert "2 closed (completed), 1 unchanged (pending)" in run("report @ plate.csv")
    assert "2 unchanged (completed)" in run("report @ plate.csv")
    assert "2 experiments on the front. Hypervolume 12, from a 5, b 6." in run("front @")
    assert "Wrote 1 experiment" in run("experiments @ --status pending --out open.csv")
    assert "2 completed" in run("show @")


def test_an_export_is_reported_back_unchanged(run):
    report(run, "1,KOH,1,4\n2,KOH,3,\n3,KOH,1,1\n4,KOH,1,870\n")
    run("exclude @ 3")
    run("suggest @ -n 3")
    run("cancel @ 5")
    run("correct @ 6 --status infeasible")
    before = run("experiments @ --out all.csv --json")
    assert {row["action"] for row in run("report @ all.csv --json")["results"]} == {"unchanged"}
    assert run("experiments @ --json") == before


@pytest.mark.parametrize(("out", "refusal"), [("plate.csv", Conflict), ("nowhere/plate.csv", Invalid)])
def test_a_worklist_that_cannot_be_written_spends_no_experiment(run, out, refusal):
    Path("plate.csv").write_text("readings")
    with pytest.raises(refusal, match=r"plate\.csv"):
        run(f"suggest @ --out {out}")
    assert Path("plate.csv").read_text() == "readings"
    assert run("experiments @ --json") == []
    run("suggest @ --out plate.csv --force")
    assert "pending" in Path("plate.csv").read_text("utf-8")


def test_a_batch_can_be_narrowed(run):
    batch = run("suggest @ -n 8 --fix '[red]base=koh' --bound x=2: --constraint 'x <= 3' --json")["experiments"]
    assert len(batch) == 8
    assert all(2 <= one["parameters"]["x"] <= 3 and one["parameters"]["[red]base"] == "KOH" for one in batch)
    with pytest.raises(Invalid, match="y: must be one of 'x'"):
        run("suggest @ --fix y=1")


def test_categories_add_up_and_may_have_a_colon_of_their_own(run):
    def bases(bounds):
        batch = run(f"suggest @ -n 12 {bounds} --json")["experiments"]
        return {one["parameters"]["[red]base"] for one in batch}

    assert bases("--bound '[red]base=[/x]:koh'") == {"[/x]", "KOH"}
    assert bases("--bound '[red]base=:smile:' --bound '[red]base=KOH'") == {":smile:", "KOH"}


@pytest.mark.parametrize(
    "line",
    [
        "suggest @ --bound x=2: --bound X=:3",
        "suggest @ --fix x=2 --fix x=3",
        "correct @ 1 a=2 a=3",
        "report @ sheet.csv --column first=a --column first=b",
    ],
)
def test_a_name_that_is_given_twice_is_refused(run, line):
    with pytest.raises(AssertionError, match="given twice"):
        run(line)
    assert "No experiments" in run("experiments @")


def test_bad_rows_stop_a_report_unless_they_are_skipped_and_a_dry_run_stores_nothing(run):
    rows = "1,KOH,1,4\n2,KOH,oops,4\n3,NaOH,1,\n"
    with pytest.raises(Invalid, match="row 3: a: 'oops'"):
        report(run, rows)
    assert "Dry run, nothing stored" in report(run, rows, "--skip-bad --dry-run")
    assert run("experiments @ --json") == []
    assert "skipped: row 3" in report(run, rows, "--skip-bad")
    assert run("experiments @ --json")[0]["outcomes"] == {"a": 1, "b": 4}


def test_sheet_options_reach_the_server(run):
    Path("old.csv").write_bytes("x;Base µ;a=1;b\n1,234;KOH;1;2\n".encode("cp1252"))
    run("report @ old.csv --encoding cp1252 --decimal , -c 'Base µ=[red]base' -c a=1=a")
    [stored] = run("experiments @ --json")
    assert (stored["parameters"], stored["outcomes"]) == ({"x": 1.234, "[red]base": "KOH"}, {"a": 1, "b": 2})


def test_a_workbook_of_candidates_becomes_the_pool(run):
    Path("stock.XLSX").write_bytes(saved(workbook(["id", "x", "[red]base"], ["S1", 1, "KOH"], ["S2", 2, "KOH"])))
    assert "2 candidates added" in run("pool @ stock.XLSX -c id=external_id")
    assert {one["external_id"] for one in run("suggest @ -n 2 --json")["experiments"]} == {"S1", "S2"}


def test_results_are_corrected_confirmed_and_excluded_with_a_history(run):
    report(run, "1,KOH,1,870\n2,KOH,0,101\n")
    assert [one["feasible"] for one in run("experiments @ --json")] == [False, False]
    run("correct @ 1 b=87.0 'a sd=0.5' --reason 'slipped point'")
    run("confirm @ 2")
    assert [one["feasible"] for one in run("experiments @ --json")] == [True, True]
    history = run("history @ 1")
    assert history.index("a 1, b 870") < history.index("a 1, b 87 ") < history.index("slipped point")
    run("exclude @ 2")
    run("correct @ 1 b=")
    assert [one["status"] for one in run("experiments @ --json")] == ["partial", "excluded"]


def test_pending_work_is_cancelled_and_a_measurement_is_not(run):
    batch = run("suggest @ -n 3 --json")
    Path("done.csv").write_text("experiment,a,b\n1,1,1\n")
    run("report @ done.csv")
    assert run("cancel @ 1 2").endswith("Experiment 1 is completed.\nExperiment 2 is cancelled.\n")
    run(f"cancel @ --suggestion {batch['id']}")
    assert [one["status"] for one in run("experiments @ --json")] == ["completed", "cancelled", "cancelled"]


def test_a_campaign_is_edited_paused_archived_and_resumed(run):
    Path("wider.yaml").write_text("parameters: [{name: x, max: 20}]")
    assert "at version 2" in run("edit @ wider.yaml --budget 50")
    assert "min 0, max 20" in run("show @")
    assert "parameters, budget" in run("versions @")
    run("pause @")
    with pytest.raises(Conflict):
        run("suggest @")
    run("archive @")
    assert "@" not in run("list")
    assert "@" in run("list --archived")
    assert "is active" in run("resume @")


def test_a_campaign_is_exported_and_imported(run):
    report(run, "1,KOH,1,4\n")
    run("export @ saved.gz")
    with pytest.raises(Conflict, match="exists"):
        run("export @ saved.gz")
    run("import saved.gz --name @-copy")
    assert run("experiments @-copy --json") == run("experiments @ --json") != []


def test_the_model_is_asked_about_a_plain_slope(run):
    report(run, "".join(f"{x},{['KOH', '[/x]'][x % 2]},{2 * x},{10 - x}\n" for x in range(11)))
    [[_, mean, _]] = [line for line in words(run("predict @ x=4.5 '[red]base=KOH'")) if line[0] == "a"]
    assert float(mean) == pytest.approx(9, abs=0.5)
    [[_, *shares]] = [line for line in words(run("importance @")) if line[0] == "x"]
    assert [int(share.rstrip("%")) > 80 for share in shares] == [True, True]
    run("edit @ --budget 11")
    assert run("advice @").startswith("Stop: ")


def test_users_text_is_printed_as_it_is(run):
    report(run, "1,[/x],1,4\n2,:smile:,3,2.5\n")
    header, _, *rows = words(run("experiments @"))
    assert header == ["experiment", "status", "x", "(mL)", "[red]base", "a", "b"]
    assert rows == [["1", "completed", "1", "[/x]", "1", "4"], ["2", "completed", "2", ":smile:", "3", "2.5"]]


def test_a_campaign_learns_from_another_and_shows_how_alike_they_are(run):
    report(run, "".join(f"{x},KOH,{x},{9 - x}\n" for x in range(8)))
    run("create @.yaml --name @-2 --learn-from @")
    assert ["learns", "from", "@"] in words(run("show @-2"))
    run("report @-2 sheet.csv")
    [line] = (one for one in words(run("importance @-2")) if one[:3] == ["(likeness", "of", "@)"])
    assert [0.5 < float(one) <= 1 for one in line[3:]] == [True, True]
