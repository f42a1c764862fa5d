"""Real worker processes: the optimiser's own on SQLite, and RQ's on Redis and PostgreSQL."""

import json
from contextlib import closing

import psutil
from prometheus_client.parser import text_string_to_metric_families

from paretolab_optimiser.store.store import Store
from tests.lab import Lab, answer
from tests.servers import QueueWorker, Redis, Server, until

LEASE = 2
# Large enough to be caught while it is being computed.
SLOW = {"count": 200, "wait": 0, "key": "slow"}


class Local:
    def __init__(self, stack, folder, **settings):
        self.database = f"sqlite:///{folder / 'paretolab.db'}"
        self.api = stack.enter_context(Server(folder, "optimiser", lease_seconds=LEASE, **settings))

    def worker(self, queue):
        lines = (json.loads(line) for line in self.api.log.read_text().splitlines() if "a worker is ready" in line)
        return psutil.Process([line["pid"] for line in lines if line["queue"] == queue][-1])

    def revive(self):
        """The supervisor does that."""


class Remote:
    def __init__(self, stack, folder, postgres):
        self.redis, self.database = stack.enter_context(Redis(folder)), postgres.new_database()
        settings = {"redis_url": self.redis.url, "database_url": self.database, "lease_seconds": LEASE}
        self.workers = {queue: QueueWorker(folder, queue, **settings).launch() for queue in ("gpu", "cpu")}
        for worker in self.workers.values():
            stack.callback(worker.stop)
        self.api = stack.enter_context(Server(folder, "optimiser", **settings))

    def worker(self, queue):
        return psutil.Process(self.workers[queue].await_ready().process.pid)

    def revive(self):
        """What a restart policy does."""
        for worker in self.workers.values():
            if worker.process.poll() is not None:
                worker.launch()
            worker.await_ready()


def started(site, strategy="qnehvi"):
    lab = Lab(site.api.http, strategy=strategy)
    lab.run(lab.suggest(6))
    return lab


def job(site, lab, number=2):
    with closing(Store(site.database)) as store, store.read(lab.id) as ledger:
        return ledger.jobs.first(kind="suggestion", id=number)


def computing(site):
    lab = started(site)
    answer(lab.post("/suggest", SLOW), 202)
    until(lambda: job(site, lab).state == "running")
    return lab


def assert_one_batch(lab):
    batch = lab.suggest(**SLOW | {"wait": 100})
    assert (len(batch), batch[0]["strategy"]) == (200, "qnehvi")
    assert lab.experiments(status="pending") == batch


def figures(site):
    families = text_string_to_metric_families(site.api.http.get("/metrics").text)
    return {(sample.name, sample.labels.get("queue")): sample.value for family in families for sample in family.samples}
