from contextlib import ExitStack, closing

import pytest

from paretolab.results.reports import Upload, record_results
from paretolab.settings import Settings
from paretolab.spec import Spec
from paretolab.strategies.planner import CPU_STRATEGIES
from paretolab.wire import Receipt, Result, SuggestRequest
from paretolab_optimiser.campaigns.catalogue import create_campaign
from paretolab_optimiser.campaigns.receipts import take_once
from paretolab_optimiser.jobs import lifecycle, requests
from paretolab_optimiser.jobs.backend import Backend
from paretolab_optimiser.jobs.queues import JobQueue
from paretolab_optimiser.jobs.sweeper import sweep
from paretolab_optimiser.jobs.worker import Worker
from paretolab_optimiser.store.migrate import migrate
from paretolab_optimiser.store.store import Store
from tests.jobs.sites import Local, Remote
from tests.lab import PLANE, row


class Scene:
    """One campaign that is past its start, and the messages that were enqueued."""

    def __init__(self, store, database_url):
        self.settings, self.messages = Settings(database_url=database_url), []
        self.job_queue = JobQueue(store, lambda queue, job: self.messages.append((queue, job)), 15)
        self.id = create_campaign(store, Spec(**PLANE | {"strategy": "qnehvi", "initial": 1}), None, None).id
        self.report(row(0.1, 0.9, 1, 2))

    def do(self, step, *arguments):
        with self.job_queue.lock(self.id) as ledger:
            return step(ledger, *arguments)

    def report(self, result):
        self.do(take_once, Upload([(1, Result(**result))]), Receipt, record_results)

    def ask(self, **request):
        return self.do(requests.ask_for_batch, SuggestRequest(**request), None)

    def job(self, number=1):
        return self.do(lambda ledger: ledger.jobs.first(id=number))

    def batch(self, number=1):
        return self.do(lambda ledger: requests.show_suggestion(ledger, requests.find_job(ledger, "suggestion", number)))

    def pending(self):
        return self.do(lambda ledger: ledger.counts().get("pending", 0))

    def work(self, meanwhile=lambda batch: None, **backend):
        """Deliver the oldest message to a worker of its queue."""

        def strategy(task, batch):
            proposal = CPU_STRATEGIES["sobol"](task, batch)
            meanwhile(batch)
            return proposal

        queue, job = self.messages.pop(0)
        strategies = CPU_STRATEGIES | ({"qnehvi": strategy} if queue == "gpu" else {})
        with closing(Worker(self.settings, queue, Backend(strategies, **backend), self.job_queue.enqueue)) as worker:
            worker.run(job)

    def let_time_pass(self):
        self.do(lambda ledger: [ledger.jobs.change(job, due_at=0) for job in ledger.jobs.unfinished()])
        sweep(self.job_queue)

    def claim_and_die(self):
        queue, job = self.messages.pop(0)
        assert self.do(lifecycle.claim, job, queue, 15)
        self.let_time_pass()


@pytest.fixture
def scene(database_url):
    with closing(Store(database_url)) as store:
        migrate(store)
        yield Scene(store, database_url)


@pytest.fixture(scope="package")
def local(tmp_path_factory):
    with ExitStack() as stack:
        yield Local(stack, tmp_path_factory.mktemp("local"))


@pytest.fixture(scope="package")
def remote(tmp_path_factory, postgres):
    with ExitStack() as stack:
        yield Remote(stack, tmp_path_factory.mktemp("remote"), postgres)


@pytest.fixture(params=["local", "remote"])
def site(request):
    site = request.getfixturevalue(request.param)
    site.revive()
    return site
