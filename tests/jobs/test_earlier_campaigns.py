"""The queue, the fallback, the cache and the locks of a campaign that learns from another."""

from contextlib import closing

import pytest

from paretolab.campaign import learning
from paretolab.campaign.edits import check_and_edit
from paretolab.errors import Conflict
from paretolab.spec import Spec
from paretolab_optimiser.campaigns.catalogue import create_campaign, readable
from paretolab_optimiser.store.store import Store, StoredCampaign
from tests.lab import PLANE, row


def everything(store):
    return readable(store, lambda *_: True)


def follow(scene, **spec):
    """Turn the scene to a new campaign that learns from its present one."""
    store, spec = scene.job_queue.store, Spec(**PLANE | {"strategy": "qnehvi", "learn_from": [scene.id]} | spec)
    scene.id = create_campaign(store, spec, None, None, everything(store)).id


@pytest.mark.parametrize(
    ("spec", "results", "queue"),
    [
        ({}, 0, "gpu"),
        ({"initial": 2}, 1, "cpu"),
        ({"initial": 2}, 2, "gpu"),
        ({"strategy": "qnehvi-botorch"}, 3, "cpu"),
        ({"learn_from": []}, 2, "cpu"),
        ({"learn_from": []}, 3, "gpu"),
    ],
)
def test_a_job_goes_straight_to_the_queue_that_can_do_it(scene, spec, results, queue):
    follow(scene, **spec)
    for n in range(results):
        scene.report(row(n / 9, 0.5, n, 1))
    scene.ask()
    assert [one for one, _ in scene.messages] == [queue]
    scene.work()
    assert [one.strategy for one in scene.batch().experiments] == ["qnehvi" if queue == "gpu" else "sobol"]


def test_a_fallback_fills_a_first_batch_that_was_meant_for_the_model(scene):
    follow(scene)
    scene.ask(count=3)
    for _ in range(3):
        scene.claim_and_die()
    scene.work()
    assert (len(scene.batch().experiments), "fallback" in scene.batch().notices[0]) == (3, True)


def test_the_copy_is_read_once_however_many_results_come_in(scene):
    follow(scene)
    first = scene.do(lambda ledger: ledger.earlier())
    scene.report(row(0.5, 0.5, 1, 1))
    assert len(first) == 1
    assert scene.do(lambda ledger: ledger.earlier()) is first


def test_no_lock_is_held_while_a_copy_is_made(scene, database_url, monkeypatch):
    source, digest_of = scene.id, learning.digest_of

    def write_meanwhile(text):
        with closing(Store(database_url)) as other:
            create_campaign(other, Spec(**PLANE), None, None)
            check_and_edit(StoredCampaign(other, source), {"budget": 9}, None)
        return digest_of(text)

    monkeypatch.setattr(learning, "digest_of", write_meanwhile)
    follow(scene)
    assert len(scene.job_queue.store.headings()) == 3


def test_an_edit_is_refused_if_another_has_just_dropped_a_copy_that_it_keeps(scene):
    store, source = scene.job_queue.store, scene.id
    follow(scene)
    storage, added = StoredCampaign(store, scene.id), create_campaign(store, Spec(**PLANE), None, None).id

    def drop_meanwhile(name):
        check_and_edit(storage, {"learn_from": []}, None)
        return everything(store)(name)

    with pytest.raises(Conflict, match="send this one again"):
        check_and_edit(storage, {"learn_from": [source, added]}, None, drop_meanwhile)
    assert check_and_edit(storage, {"learn_from": [source, added]}, None, everything(store)).version == 3
