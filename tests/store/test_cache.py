"""A process's copy of a campaign must equal the record, whoever wrote to that and however."""

import random
import shutil
import tracemalloc
from contextlib import closing, suppress

import numpy as np
import pytest
import sqlalchemy as sa

from paretolab.campaign.batches import Point, add_pending
from paretolab.campaign.corrections import correct_experiment
from paretolab.campaign.edits import edit_campaign
from paretolab.errors import Conflict, Invalid
from paretolab.ledger.history import History
from paretolab.results import journal
from paretolab.results.pool import add_to_pool, clear_pool
from paretolab.results.reports import Upload, record_results
from paretolab.spec import Spec
from paretolab.wire import Correction, PoolReceipt, Receipt, Result
from paretolab_optimiser.campaigns.catalogue import create_campaign
from paretolab_optimiser.campaigns.receipts import take_once
from paretolab_optimiser.store.cache import Cache
from paretolab_optimiser.store.migrate import migrate
from paretolab_optimiser.store.store import Store
from tests.lab import PLANE, row

ROOMY = 2**30


@pytest.fixture
def store(database_url):
    with closing(Store(database_url)) as store:
        migrate(store)
        yield store


def new_campaign(store):
    return create_campaign(store, Spec(**PLANE), None, None).id


def upload(rows, **options):
    return Upload([(number, Result(**one)) for number, one in enumerate(rows, 1)], **options)


def report(store, campaign, *rows):
    with store.lock(campaign) as ledger:
        take_once(ledger, upload(rows), Receipt, record_results)


def recalled(cache, store, campaign):
    with store.read(campaign) as ledger:
        return cache.history(ledger)


def contents(history):
    return [array.tobytes() for array in history.arrays]


def write_something(ledger, rng):
    x, y, number = rng.random(), rng.random(), rng.randint(1, ledger.campaign.size)
    result = row(x, y, rng.choice([1, 2, 3, 4, 9.9e37]), rng.choice([None, 5]))
    correction = rng.choice([{"status": "excluded"}, {"confirm": True}, {"outcomes": {"f": x}}, {"sd": {"f": y}}])
    edit = rng.choice([{"name": "f", "valid": rng.choice([None, [0, 2]])}, {"name": "g", "formula": "x"}])
    rng.choice(
        [
            lambda: take_once(ledger, upload([result]), Receipt, record_results),
            lambda: take_once(ledger, upload([result], dry_run=True), Receipt, record_results),
            lambda: take_once(ledger, upload([result | {"experiment": number}]), Receipt, record_results),
            lambda: add_pending(ledger, 1, [Point({"x": x, "y": y}, "sobol", {})], ()),
            lambda: journal.close_pending(ledger, ledger.experiments.where(id=number), "cancelled", None),
            lambda: correct_experiment(ledger, number, Correction(**correction), None),
            lambda: edit_campaign(ledger, {"objectives": [edit]}, None) if x < 0.4 else None,
            lambda: take_once(ledger, upload([row(x, y)]), PoolReceipt, add_to_pool),
            lambda: clear_pool(ledger) if x < 0.3 else None,
        ]
    )()


def test_every_process_sees_each_kind_of_change_however_long_it_was_away(store):
    rng, campaign, caches = random.Random(0), new_campaign(store), {Cache(ROOMY): share for share in (1, 0.5, 0.2)}
    report(store, campaign, *(row(n / 10, 0, n, n) for n in (1, 2, 3)))
    for _ in range(120):
        with suppress(Conflict, Invalid), store.lock(campaign) as ledger:
            write_something(ledger, rng)
        with store.read(campaign) as ledger:
            record = History.of(ledger.space, ledger.experiments.where())
            candidates = [list(one.parameters.values()) for one in ledger.candidates.where()]
            for cache in (one for one, share in caches.items() if rng.random() < share):
                assert contents(cache.history(ledger)) == contents(record)
                pool = cache.pool(ledger)
                assert ([] if pool is None else pool.tolist()) == candidates


def test_what_was_seen_in_a_transaction_that_was_undone_is_forgotten(store):
    cache, campaign = Cache(ROOMY), new_campaign(store)
    report(store, campaign, row(0.1, 0.1, 1, 1))
    with store.lock(campaign) as ledger:
        correct_experiment(ledger, 1, Correction(outcomes={"f": 99}), None)
        assert cache.history(ledger).readings.tolist() == [(99, 1)]
        ledger.undo()
    report(store, campaign, row(0.2, 0.2, 2, 2))
    assert recalled(cache, store, campaign).readings.tolist() == [(1, 1), (2, 2)]


def test_a_database_that_is_put_back_to_a_backup_and_goes_another_way_is_noticed(tmp_path):
    cache, paths = Cache(ROOMY), (tmp_path / "live.db", tmp_path / "backup.db")
    with closing(Store(f"sqlite:///{paths[0]}")) as live, closing(Store(f"sqlite:///{paths[1]}")) as restored:
        migrate(live)
        campaign = new_campaign(live)
        report(live, campaign, row(0.1, 0.1, 1, 1))
        shutil.copy(*paths)
        for store, reading in ((live, 2), (restored, 3)):
            report(store, campaign, row(0.2, 0.2, reading, reading))
            assert recalled(cache, store, campaign).readings.tolist() == [(1, 1), (reading, reading)]


def test_a_reader_sees_its_own_snapshot_though_another_thread_has_seen_more(postgres):
    with closing(Store(postgres.new_database())) as store:
        migrate(store)
        cache, campaign = Cache(ROOMY), new_campaign(store)
        report(store, campaign, row(0.1, 0.1, 1, 1))
        with store.read(campaign) as earlier:
            report(store, campaign, row(0.2, 0.2, 2, 2))
            assert len(recalled(cache, store, campaign)) == 2
            assert len(cache.history(earlier)) == 1
        assert len(recalled(cache, store, campaign)) == 2


def test_creating_a_campaign_again_while_a_result_comes_in_shows_one_moment_of_it(postgres):
    spec = Spec(**PLANE, name="costly", cost="1")
    with closing(Store(url := postgres.new_database())) as store, closing(Store(url)) as replica:
        migrate(store)
        campaign, late = create_campaign(store, spec, None, None).id, [row(0.2, 0.2)]
        report(replica, campaign, row(0.1, 0.1))

        def interrupt(_connection, _cursor, statement, *_):
            if late and "count(*)" in statement:
                report(replica, campaign, late.pop())

        sa.event.listen(sa.Engine, "before_cursor_execute", interrupt)
        try:
            shown = create_campaign(store, spec, None, None)
        finally:
            sa.event.remove(sa.Engine, "before_cursor_execute", interrupt)
    assert (late, shown.cost_spent, shown.counts) == ([], 1, {"pending": 1})


def test_a_copy_cannot_be_changed_by_those_who_share_it(store):
    campaign = new_campaign(store)
    report(store, campaign, row(0.1, 0.1, 1, 1))
    with pytest.raises(ValueError, match="read-only"):
        recalled(Cache(ROOMY), store, campaign).readings["f"][0] = 2


def test_only_what_changed_is_read_again(store):
    cache, campaign = Cache(ROOMY), new_campaign(store)
    report(store, campaign, row(0.1, 0.1, 1, 1))
    earlier = recalled(cache, store, campaign)
    report(store, campaign, row(0.2, 0.2, 2, 2))
    with store.lock(campaign) as ledger:
        ledger.connection.exec_driver_sql("UPDATE experiments SET outcomes = '{}' WHERE id = 1")
    assert recalled(cache, store, campaign).readings.tolist() == [(1, 1), (2, 2)]
    assert len(earlier) == 1


@pytest.mark.parametrize("size", [10_000, 100_000])
def test_cache_is_bounded_and_what_does_not_fit_is_still_read(tmp_path, size):
    with closing(Store(f"sqlite:///{tmp_path}/lab.db")) as store:
        migrate(store)
        cache, campaigns = Cache(size), [new_campaign(store) for _ in range(8)]
        for campaign in campaigns:
            # About 35 kB of arrays each.
            report(store, campaign, *(row(n / 500, 0, n, n) for n in range(500)))
        tracemalloc.start()
        try:
            assert [len(recalled(cache, store, campaign)) for campaign in campaigns] == [500] * 8
            arrays = tracemalloc.take_snapshot().filter_traces(
                [tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)]
            )
        finally:
            tracemalloc.stop()
    assert sum(trace.size for trace in arrays.traces) <= size
