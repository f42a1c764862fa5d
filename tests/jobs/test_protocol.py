"""The protocol one step at a time, on real databases. Each test's strategy does something while the job is running."""

import time
from contextlib import closing

import pytest

from paretolab.campaign.edits import edit_campaign
from paretolab.errors import Busy, Conflict, Unavailable
from paretolab.strategies.planner import CPU_STRATEGIES
from paretolab_optimiser.jobs import lifecycle, requests
from paretolab_optimiser.jobs.backend import Backend
from paretolab_optimiser.jobs.sweeper import sweep
from paretolab_optimiser.jobs.worker import Worker
from tests.lab import row
from tests.servers import until


def test_a_lost_message_is_sent_again_and_a_doubled_one_does_nothing(scene):
    scene.ask(count=2)
    scene.messages.clear()
    scene.let_time_pass()
    scene.messages *= 2
    scene.work()
    scene.work()
    assert (scene.pending(), scene.job().attempt) == (2, 1)


def test_suggestions_are_made_oldest_first_and_each_enqueues_the_next(scene):
    scene.ask(), scene.ask()
    [(queue, first)] = scene.messages
    scene.messages.insert(0, (queue, first._replace(id=2)))
    scene.work()
    assert scene.pending() == 0
    scene.work()
    scene.work()
    assert [scene.batch(number).experiments[0].id for number in (1, 2)] == [2, 3]


def test_a_worker_that_wakes_after_its_lease_stores_nothing(scene):
    def freeze(_):
        scene.let_time_pass()
        scene.work()

    scene.ask(count=3, key="k")
    scene.work(freeze)
    assert (scene.pending(), len(scene.ask(count=3, key="k").experiments)) == (3, 3)


def test_a_heartbeat_renews_the_lease_of_a_job_that_takes_longer(scene):
    def strategy(task, batch):
        first_lease = scene.job().due_at
        until(lambda: scene.job().due_at > first_lease)
        return CPU_STRATEGIES["sobol"](task, batch)

    scene.ask()
    queue, job = scene.messages.pop()
    settings = scene.settings.model_copy(update={"lease_seconds": 0.3})
    worker = Worker(settings, queue, Backend({"qnehvi": strategy}), scene.job_queue.enqueue)
    with closing(worker), worker.heartbeating():
        worker.run(job)
    assert [one.strategy for one in scene.batch().experiments] == ["qnehvi"]


def test_a_late_worker_cannot_finish_the_attempt_of_another_that_is_still_running(scene):
    def freeze(_):
        scene.let_time_pass()
        scene.do(lifecycle.claim, scene.messages[0][1], "gpu", 15)

    scene.ask()
    scene.work(freeze)
    assert (scene.pending(), scene.job().state) == (0, "running")


def test_three_lost_attempts_give_a_labelled_fallback(scene):
    scene.ask(count=2)
    for _ in range(3):
        assert scene.messages[0][0] == "gpu"
        scene.claim_and_die()
    scene.work()
    batch = scene.batch()
    assert ([one.strategy for one in batch.experiments], "fallback" in batch.notices[0]) == (["unsga3"] * 2, True)


def test_a_job_fails_when_its_fallback_does_and_the_same_key_tries_again(scene):
    scene.ask(key="k")
    for _ in range(6):
        scene.claim_and_die()
        del scene.messages[1:]
    with pytest.raises(Unavailable, match="3 attempts failed"):
        scene.batch()
    assert scene.ask(key="k").status == "waiting"
    scene.work()
    assert [one.strategy for one in scene.batch().experiments] == ["qnehvi"]


def test_a_deadline_does_not_wait_behind_a_job_that_nobody_serves(scene):
    scene.ask(), scene.ask(deadline=0.001)
    scene.messages.clear()
    time.sleep(0.002)
    sweep(scene.job_queue)
    scene.messages[:] = [message for message in scene.messages if message[0] == "cpu"]
    scene.work()
    assert (scene.batch(1).status, scene.batch(2).experiments[0].strategy) == ("waiting", "unsga3")


@pytest.mark.falls_back
def test_a_strategy_that_raises_leaves_the_robot_with_labelled_points(scene):
    def fail(batch):
        batch.values = batch.values[:0]
        raise RuntimeError("the fit failed")

    scene.ask(count=2)
    scene.work(fail)
    assert ([one.strategy for one in scene.batch().experiments], scene.job().fallback) == (["unsga3"] * 2, True)


def test_a_worker_whose_gpu_broke_hands_its_job_back(scene):
    scene.ask()
    scene.work(healthy=lambda: False)
    assert (scene.job().state, scene.job().failures, scene.pending()) == ("queued", 1, 0)
    scene.work()
    assert scene.batch().experiments[0].strategy == "qnehvi"


def test_a_cpu_worker_hands_on_a_job_whose_start_ended_while_it_was_queued(scene):
    scene.do(edit_campaign, {"initial": 2}, None)
    scene.ask()
    scene.report(row(0.9, 0.1, 2, 1))
    scene.work()
    assert [queue for queue, _ in scene.messages] == ["gpu"]


def test_new_results_do_not_void_a_batch(scene):
    scene.ask()
    scene.work(lambda _: scene.report(row(0.9, 0.1, 2, 1)))
    assert scene.batch().status == "ready"


def test_a_twin_that_is_imported_meanwhile_is_not_suggested(scene):
    scene.ask()
    scene.work(lambda batch: scene.report(row(*batch.values[0].tolist(), 2, 1)))
    assert (scene.pending(), scene.job().state, scene.job().failures) == (0, "queued", 0)
    scene.work()
    assert scene.pending() == 1


def test_bounds_that_are_narrowed_meanwhile_hold(scene):
    scene.ask(count=8)
    scene.work(lambda _: scene.do(edit_campaign, {"parameters": [{"name": "x", "max": 0.1}]}, None))
    scene.work()
    assert [one.parameters["x"] <= 0.1 for one in scene.batch().experiments] == [True] * 8


def test_a_pause_meanwhile_refuses_the_batch_and_frees_its_key(scene):
    scene.ask(key="k")
    scene.work(lambda _: scene.do(edit_campaign, {"status": "paused"}, None))
    with pytest.raises(Conflict, match="paused"):
        scene.batch()
    scene.do(edit_campaign, {"status": "active"}, None)
    assert (scene.pending(), scene.ask(key="k").id) == (0, 2)


def test_a_job_that_is_cancelled_while_it_runs_makes_no_experiment(scene):
    scene.ask()
    scene.work(lambda _: scene.do(requests.cancel_suggestion, 1, None))
    assert (scene.pending(), scene.batch().status) == (0, "cancelled")


def test_a_station_that_asks_again_waits_for_the_same_job(scene):
    assert [scene.ask(station=station).id for station in "aab"] == [1, 1, 2]


def test_a_read_only_job_goes_behind_suggestions_and_is_asked_once_for_the_same_data(scene):
    first, again = (scene.do(requests.ask_model, "insights", [], None) for _ in range(2))
    scene.ask()
    scene.work()
    assert (again.id, scene.do(requests.find_job, "insights", first.id).attempt) == (first.id, 0)


def test_the_queue_of_a_campaign_has_a_limit(scene):
    for _ in range(100):
        scene.ask()
    with pytest.raises(Busy, match="100"):
        scene.ask()
