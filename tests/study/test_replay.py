import json
import math
from itertools import permutations

import numpy as np
import pytest
from openpyxl import Workbook
from pymoo.indicators.hv import HV

from paretolab import Client
from paretolab.errors import Invalid
from paretolab.spec import Objective
from paretolab_cli.study.conduct import load_table
from paretolab_cli.study.design import load_study, plan_replays
from paretolab_cli.study.replay import TableRunner
from paretolab_metrics.regret import Regret
from tests.servers import run_paretolab

CAMPAIGN = {
    "parameters": [{"name": "salt", "type": "categorical", "values": ["1", "KCl"]}, {"name": "x", "min": 0, "max": 20}],
    "objectives": [{"name": "size", "goal": "target", "target": 30, "valid": [0, 500]}],
    "outcome_constraints": [{"name": "haze", "max": 5}],
    "budget": 3,
}
HEADER = "salt,x,size,haze,status"
# The rows at x = 10 hit the target, but are too hazy. Every recipe with KCl and x over 17 fails.
ROWS = [f"1,{x},{3 * x},{9 if x == 10 else 1}," for x in range(21)]
ROWS += [f"KCl,{x},,,infeasible" if x > 17 else f"KCl,{x},{50 + x},1," for x in range(21)]


def study_file(folder, rows=ROWS, campaign=CAMPAIGN, **fields):
    (folder / "table.csv").write_text("\n".join([HEADER, *rows]))
    (folder / "campaign.json").write_text(json.dumps(campaign))
    study = {"table": "table.csv", "campaign": "campaign.json", "strategies": ["sobol"], "experiments": 10, "seeds": 3}
    (folder / "study.json").write_text(json.dumps(study | fields))
    return folder / "study.json"


def loaded(folder, *arguments, **fields):
    study = load_study(study_file(folder, *arguments, **fields), quick=False)
    return study, load_table(study, folder)


def test_a_study_on_a_table_is_scored_on_what_its_campaigns_picked(server, tmp_path):
    command = "study", study_file(tmp_path, batch_sizes=[4, 30], experiments=30), "--out", tmp_path / "out"
    done = run_paretolab(*command, "--url", server.url)
    assert "6 of 6 runs finished" in done.stdout, done.stderr
    report, prefix = json.loads((tmp_path / "out/study.json").read_text()), (tmp_path / "out/runs/prefix").read_text()
    curves, statuses = [], set()
    with Client(server.url) as client:
        for campaign in (one for one in client.campaigns() if (one.name or "").startswith(prefix)):
            picked = client.open(campaign.id).experiments()
            statuses |= {one.status for one in picked}
            misses = [abs(one.outcomes["size"] - 30) if one.feasible else 37 for one in picked]
            curves.append((np.minimum.accumulate(misses) - 3) / (37 - 3))
    assert statuses == {"completed", "infeasible"}
    means = [group["regret"]["mean"] for group in report["compared"]]
    assert np.mean(means, axis=0) == pytest.approx(np.mean(curves, axis=0))
    ratio = report["compared"][0]["ratio"]
    assert ratio == pytest.approx(np.mean(means[0][7:]) / np.mean(report["random_search"]["mean"][7:]))
    assert ["sobol", "4", "3", f"{round(ratio, 2):g}"] in [line.split()[:4] for line in done.stdout.splitlines()]
    assert "Against random search" in (tmp_path / "out/study.html").read_text("utf-8")


def test_a_replay_that_is_cut_short_resumes_to_the_same_end(server, tmp_path):
    def time_is_up(_):
        cut.deadline = -math.inf

    study, table = loaded(tmp_path, seeds=1)
    cut, records = TableRunner(tmp_path, "cut", math.inf, time_is_up, table), []
    with Client(server.url) as client:
        [trial] = plan_replays(study, table, client)
        for runner in (cut, *(TableRunner(tmp_path, name, math.inf, int, table) for name in ("cut", "whole"))):
            runner.run(client, trial)
            records.append(runner.recorded(trial))
        assert plan_replays(*loaded(tmp_path, ["1,0,1,1,", *ROWS[1:]], seeds=1), client)[0].name != trial.name
    assert [(one.finished, len(one.run.points)) for one in records] == [(False, 4), (True, 10), (True, 10)]
    assert records[1] == records[2]


def test_replicates_are_averaged_and_rows_that_cannot_answer_are_left_out(tmp_path, capsys):
    rows = [
        "1,1,10,1,",
        "1,1.0000000001,20,,",
        "1,1,900,4,",
        "KCl,2,5,1,",
        "1,3,,,",
        "1,4,7,,",
        "1,5,7,1,error",
        "1,21,7,1,",
    ]
    _, table = loaded(tmp_path, [*rows, "NaBr,2,5,1,", "1,,5,1,"], experiments=1)
    assert [row.outcomes for row in table.rows] == [{"size": 15, "haze": 2.5}, {"size": 5, "haze": 1}]
    notices = capsys.readouterr().err
    assert all(part in notices for part in ("reading: 6, 7, 8", "campaign: 9, 10, 11", "for 1 of the 2 recipes"))
    assert "salt has no value 'NaBr'\n" in notices


def test_a_workbook_is_read_with_the_studys_options(tmp_path):
    book = Workbook()
    for row in (["salt", "x", "DLS", "haze"], [1, 2, 25, 1], ["KCl", 3, 40, 2]):
        book.active.append(row)
    book.save(tmp_path / "table.xlsx")
    _, table = loaded(tmp_path, table="table.xlsx", sheet_options={"columns": {"DLS": "size"}}, experiments=1)
    assert table.objectives.tolist() == [[25], [40]]


@pytest.mark.parametrize(
    ("rows", "change", "message"),
    [
        (ROWS[:10], {}, "10 usable recipes, so 10 experiments leave no choice"),
        ([], {}, "0 usable recipes"),
        ([*ROWS, "1,2,big,1,"], {}, "row 44"),
        (ROWS, {"outcome_constraints": [{"name": "haze", "max": 0}]}, "nothing to find"),
        (ROWS, {"objectives": [{"name": "size", "goal": "max", "threshold": 99}]}, "threshold"),
        (ROWS, {"parameters": [CAMPAIGN["parameters"][0], {"name": "x", "min": 0, "max": 9, "context": True}]}, "'x'"),
    ],
)
def test_a_table_that_would_show_nothing_is_refused(tmp_path, rows, change, message):
    with pytest.raises(Invalid, match=message):
        loaded(tmp_path, rows, CAMPAIGN | change)


def test_regret_with_several_objectives_is_the_missing_share_of_the_hypervolume():
    objectives = [Objective(name="a", goal="min", threshold=5), Objective(name="b", goal="max", threshold=0)]
    table = np.array([[np.nan, np.nan], [4, 30], [1, 10], [6, 90], [2, 20]])
    volume = HV(ref_point=np.array([5, 0]))
    expected = [1, *(1 - volume(table[1:end] * [1, -1]) / volume(table[1:] * [1, -1]) for end in range(2, 6))]
    regret, counts = Regret(objectives, table), np.arange(1, 6)
    assert regret.curve(table, counts) == pytest.approx(expected)
    exact = np.mean([regret.curve(table[list(order)], counts) for order in permutations(range(5))], axis=0)
    assert regret.of_random_search(counts).mean(axis=0) == pytest.approx(exact, abs=0.05)
