"""Campaigns that share workers: a plate for one keeps no other waiting, and cancelling it stops the work."""

import asyncio
import random
import threading
from contextlib import closing, contextmanager

from paretolab.checkpoints import at_checkpoints, checkpoint
from paretolab.strategies.planner import CPU_STRATEGIES
from paretolab.wire import SuggestRequest
from paretolab_optimiser.api.common import Access
from paretolab_optimiser.api.suggestions import next_batch
from paretolab_optimiser.jobs import lifecycle, requests
from paretolab_optimiser.jobs.backend import Backend
from paretolab_optimiser.jobs.scheduler import JOBS_AT_ONCE, Scheduler
from paretolab_optimiser.jobs.worker import Worker
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.rows import WorkerRow
from paretolab_optimiser.store.store import Store
from tests.jobs.conftest import Scene
from tests.jobs.sites import job, started
from tests.lab import Lab, answer
from tests.servers import until


def plate(site):
    """A campaign whose batch would take many minutes."""
    rng, inputs, outcomes = random.Random(0), [f"x{n}" for n in range(30)], [f"f{n}" for n in range(6)]
    lab = Lab(
        site.api.http,
        parameters=[{"name": name, "min": 0, "max": 1} for name in inputs],
        objectives=[{"name": name, "goal": "min"} for name in outcomes],
        strategy="qnehvi",
    )
    values = [{name: rng.random() for name in inputs} for _ in range(300)]
    lab.report(*({"parameters": x, "outcomes": {f: x[f"x{n}"] ** 2 for n, f in enumerate(outcomes)}} for x in values))
    answer(lab.post("/suggest", {"count": 1200, "wait": 0}), 202)
    until(lambda: job(site, lab, 1).state == "running")
    return lab


def test_small_requests_are_answered_while_a_plate_is_computed_and_cancelling_it_stops_the_work(site):
    small = started(site)
    large, worker = plate(site), site.worker("gpu")
    try:
        behind = answer(large.post("/suggest", {"wait": 0}), 202)
        assert [one["strategy"] for one in small.suggest(2, wait=30)] == ["qnehvi"] * 2
        assert answer(small.post("/predict", {"points": [{"x": 0, "y": 0}], "wait": 30}))["predictions"]
        assert "busy with earlier requests" in behind["notices"][0]
        assert (job(site, large, 1).state, job(site, large, 1).attempt) == ("running", 1)
    finally:
        for number in (2, 1):
            answer(site.api.http.delete(f"{large.path}/suggestions/{number}"))
    until(lambda: worker.cpu_percent(0.5) < 5, 30)
    assert (site.worker("gpu"), large.experiments(status="pending")) == (worker, [])


@contextmanager
def serving(scene, strategy):
    """A worker in this process, which takes the scene's messages."""

    def messages():
        while not threading.Event().wait(0.01):
            yield scene.messages.pop(0)[1] if scene.messages else None

    with closing(Worker(scene.settings, "gpu", Backend({"qnehvi": strategy}), scene.job_queue.enqueue)) as worker:
        thread = threading.Thread(target=worker.serve, args=[messages()])
        thread.start()
        try:
            yield worker
        finally:
            worker.stopping = True
            thread.join()


def neighbour(scene):
    other = Scene(scene.job_queue.store, scene.settings.database)
    other.messages = scene.messages
    return other


def test_a_job_that_came_first_is_not_held_up_by_a_plate_that_came_while_it_ran(scene):
    under_way, done = [], threading.Event()

    def strategy(task, batch):
        under_way.append(batch.count)
        while not (done.is_set() or (batch.count == 1 and len(under_way) == 2)):
            done.wait(0.01)
            checkpoint()
        return CPU_STRATEGIES["sobol"](task, batch)

    other = neighbour(scene)
    with serving(scene, strategy):
        try:
            scene.ask(count=1), other.ask(count=9)
            until(scene.pending)
            assert other.job().state == "running"
        finally:
            done.set()
    assert (scene.pending(), other.pending()) == (1, 9)


def test_a_worker_has_a_limit_and_one_campaign_cannot_fill_it(scene):
    for number in range(JOBS_AT_ONCE):
        scene.ask(), scene.do(requests.ask_model, "predictions", [{"x": number / 10, "y": 0}], None)
    assert [job.kind for _, job in scene.messages] == ["suggestion", "predictions"]
    scheduler = Scheduler()
    shares = [scheduler.add() for _ in range(JOBS_AT_ONCE)]
    for share in shares:
        share.earlier_seconds = 60
    assert not scheduler.await_room(0)
    scheduler.remove(shares[0])
    assert scheduler.await_room(0)


def test_a_request_that_waits_for_a_busy_worker_says_so(scene):
    def why():
        return other.do(lambda ledger: requests.why_waiting(ledger, ledger.jobs.first(id=1), 15))

    other = neighbour(scene)
    scene.ask(), other.ask()
    scene.do(lambda ledger: overview.note_worker(ledger.connection, WorkerRow("w", "gpu", "cpu", 9e10)))
    assert why() == []
    scene.do(lifecycle.claim, scene.messages[0][1], "gpu", 15)
    assert why() == ["The gpu workers are busy with other requests (1), so this one takes longer."]


def test_the_search_under_a_requests_constraints_holds_no_lock(scene):
    def lock_from_elsewhere():
        with closing(Store(scene.settings.database)) as store, store.lock(scene.id, wait=False) as ledger:
            locked.append(ledger.campaign.id)

    locked, request = [], SuggestRequest(constraints=["x * y >= 0.999"], wait=0)
    with at_checkpoints(lock_from_elsewhere):
        suggestion = asyncio.run(next_batch(Access(scene.job_queue, scene.id), request, None))
    assert (suggestion.status, set(locked)) == ("waiting", {scene.id})
