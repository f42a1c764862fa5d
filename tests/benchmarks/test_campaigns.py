import pytest

from benchmarks import tables
from benchmarks.batches import Bench
from benchmarks.campaigns import run_campaign, run_missing, score
from benchmarks.peers import peer_step
from benchmarks.problems import load_problem
from benchmarks.runs import Key, read_runs
from paretolab import Client


@pytest.fixture
def client(server):
    with Client(server.url, key="") as connected:
        yield connected


def test_contestants_share_a_start_and_no_run_is_repeated(client, tmp_path, capsys):
    path, names = tmp_path / "runs.jsonl", ("unsga3", "pymoo", "random")
    keys = [Key(problem="zdt1", dim=2, contestant=name, seed=0, rounds=2, batch=2, noise=0.05) for name in names]
    run_missing(client, path, keys[:1])
    run_missing(client, path, keys)
    runs = read_runs(path)
    assert [run.key for run in runs] == keys
    assert len({run.start for run in runs}) == 1
    assert all([one.experiments for one in run.scores] == [6, 8, 10] for run in runs)
    assert runs[0].best == pytest.approx(120 + 2 / 3, abs=1e-4)
    assert runs[0].made_by == {"unsga3": 4}
    tables.print_tables({path: runs})
    assert "| zdt1, inputs 2, noise 0.05, 2 x 2 | pymoo | 0 | 2 |" in capsys.readouterr().out


def test_a_run_ends_at_its_cap_or_its_goal(client):
    key = Key(problem="zdt1", dim=2, contestant="random", seed=0, rounds=50, batch=2)
    assert len(run_campaign(client.create, key, cap_seconds=1e-9).seconds) == 1
    assert run_campaign(client.create, key.model_copy(update={"stop_at": 0.01})).seconds == []


def test_a_score_leaves_out_twins_and_broken_constraints():
    problem = load_problem("printing-3d")
    valid = {"A": 50, "B": 50, "C": 0, "D": 0, "E": 0, "F": 0, "strength": 138, "modulus": 1.04, "toughness": 22_003}
    found = score(problem, [valid, valid, valid | {"F": 10, "strength": 500}])
    assert (found.front, found.feasible, found.hypervolume) == (1, 2, pytest.approx(2 * 1 * 3))


def test_a_peers_mixture_adds_up():
    problem = load_problem("printing-3d")
    start = problem.measure([{"A": 50, "B": 50, "C": 0, "D": 0, "E": 0, "F": 0}], 0, 0)
    rows = peer_step("random", problem, 0, 5)(start)
    assert [sum(row.values()) for row in rows] == pytest.approx([100] * 5)


@pytest.mark.parametrize(("ours", "expected"), [([1, 3], "WORSE"), ([2, 4], "level"), ([7, 9], "better")])
def test_means_are_compared_by_two_standard_errors(ours, expected):
    # Each standard error is 1, so the margin around 5 is 2.83.
    assert tables.verdict(ours, [4, 6]) == expected


def test_a_batch_from_another_strategy_is_not_timed(server, client):
    bench = Bench(server, client)
    with pytest.raises(RuntimeError, match="not a whole qnehvi batch"):
        bench.batch("no results yet", bench.campaign(bench.zdt1, 0), 2)
