"""What becomes of jobs when real workers and Redis fail, freeze or stop."""

import signal
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
import redis
import rq
from rq.serializers import JSONSerializer

from tests.jobs.sites import Local, assert_one_batch, computing, figures, job, started
from tests.lab import answer, row
from tests.servers import until


def test_each_strategy_runs_on_its_queue_and_only_the_gpu_worker_loads_torch(site):
    before = figures(site)
    for strategy, queue in (("qnehvi", "gpu"), ("unsga3", "cpu")):
        lab = started(site, strategy)
        assert lab.suggest()[0]["strategy"] == strategy
        assert (job(site, lab, 1).queue, job(site, lab, 2).queue) == ("cpu", queue)
    after = figures(site)
    served = [after[key] - before[key] for key in (("paretolab_compute_seconds_count", one) for one in ("gpu", "cpu"))]
    assert served == [1, 3]
    processes = (psutil.Process(site.api.process.pid), site.worker("cpu"), site.worker("gpu"))
    assert [any("libtorch" in part.path for part in one.memory_maps()) for one in processes] == [False, False, True]


def test_a_worker_that_is_killed_loses_no_job(site):
    lab = computing(site)
    site.worker("gpu").kill()
    until(lambda: job(site, lab).failures)
    site.revive()
    assert_one_batch(lab)
    assert figures(site)["paretolab_failures_total", "gpu"] >= 1


def test_a_frozen_worker_that_wakes_late_hands_out_nothing_twice(site):
    lab = computing(site)
    frozen = site.worker("gpu")
    frozen.suspend()
    # On SQLite a worker that froze inside a transaction holds the database until it is replaced.
    until(lambda: job(site, lab).failures)
    if frozen.is_running():
        frozen.resume()
    assert_one_batch(lab)


def test_local_workers_end_with_their_server_and_a_job_past_its_limit_ends_its_worker(tmp_path):
    with ExitStack() as stack:
        site = Local(stack, tmp_path, job_seconds=0.1)
        lab = started(site)
        first = site.worker("gpu")
        answer(lab.post("/suggest", {"count": 1536, "wait": 0}), 202)
        until(lambda: not first.is_running())
        assert "PARETOLAB_JOB_SECONDS" in site.api.log.read_text()
        children = psutil.Process(site.api.process.pid).children()
        site.api.kill()
        until(
            lambda: all(not one.is_running() or one.status() == "zombie" for one in children), ignoring=[psutil.Error]
        )


def test_sigterm_lets_the_job_finish_and_then_a_request_learns_that_nobody_serves_it(remote):
    remote.revive()
    lab = computing(remote)
    process = remote.workers["gpu"].process
    process.send_signal(signal.SIGTERM)
    assert process.wait(60) == 0
    assert (job(remote, lab).state, job(remote, lab).attempt) == ("ready", 1)
    assert remote.api.http.get("/readyz").json()["checks"]["gpu_workers"] == "none"
    assert "No worker serves the gpu queue" in answer(lab.post("/suggest", {"wait": 0}), 202)["notices"][0]
    assert [one["strategy"] for one in lab.suggest(2, deadline=0.2)] == ["unsga3"] * 2
    assert figures(remote)["paretolab_fallbacks_total", "cpu"] == 1


def test_results_need_no_redis_and_suggestions_resume_when_it_is_back_empty(remote):
    lab, worker = started(remote, "unsga3"), remote.worker("cpu")
    remote.redis.kill()
    assert lab.report(row(0.5, 0.5, 1, 1)) == [(7, "created")]
    answer(lab.post("/suggest", {"wait": 0, "key": "k"}), 202)
    assert "unavailable" in answer(remote.api.http.get("/readyz"))["checks"]["queue"]
    remote.redis.start()
    assert len(lab.suggest(key="k")) == 1
    assert remote.worker("cpu") == worker


def test_a_message_is_never_run_as_a_function_and_leaves_nothing_in_redis(remote, tmp_path):
    with redis.Redis.from_url(remote.redis.url) as connection:
        message = rq.Queue("paretolab-cpu", connection=connection, serializer=JSONSerializer).enqueue(
            "os.mkdir", str(tmp_path / "x")
        )
        started(remote, "unsga3")
        assert (connection.exists(message.key), list(tmp_path.iterdir())) == (0, [])


def test_no_log_holds_a_password(remote):
    text = "".join(one.log.read_text() for one in (remote.api, *remote.workers.values()))
    assert ("an attempt ended" in text, "secret" in text) == (True, False)


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import paretolab_optimiser.api.service, paretolab_emulator.api, paretolab_metrics.api", "torch"),
        ("from paretolab_optimiser.jobs import rq_worker; rq_worker.warm_backend('cpu', 1)", "torch"),
        ("import paretolab.strategies.gpu", "fastapi starlette httpx sqlalchemy redis"),
    ],
)
def test_a_process_loads_only_what_it_needs(code, absent):
    check = f"{code}; import sys; print([name for name in {absent.split()} if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "[]\n"
