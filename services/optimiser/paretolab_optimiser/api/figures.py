"""The queues' figures for Prometheus. They come from SQL, so every replica gives the same and a restart loses none."""

import time
from collections import Counter
from collections.abc import Iterator

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector

from paretolab.errors import Unavailable
from paretolab_optimiser.jobs.queues import QUEUES, JobQueue
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.rows import UNFINISHED

BY_QUEUE = ["queue"]


class QueueFigures(Collector):
    def __init__(self, job_queue: JobQueue) -> None:
        self._job_queue = job_queue

    def collect(self) -> Iterator[Metric]:
        try:
            figures = list(self._read())
        except Unavailable:
            figures = []
        yield GaugeMetricFamily("paretolab_database_up", "Whether the database answers", value=bool(figures))
        yield from figures

    def _read(self) -> Iterator[Metric]:
        now = time.time()
        with self._job_queue.store.reading() as connection:
            backlog = {(one.queue, one.state): one for one in overview.backlog(connection)}
            totals = {queue: overview.totals(connection, queue) for queue in QUEUES}
            alive = Counter(one.queue for one in overview.live_workers(connection, now - self._job_queue.lease_seconds))
        depth = GaugeMetricFamily("paretolab_queue_depth", "Unfinished jobs", labels=["queue", "state"])
        oldest = GaugeMetricFamily(
            "paretolab_queue_oldest_seconds", "The age of the oldest queued job", labels=BY_QUEUE
        )
        workers = GaugeMetricFamily("paretolab_workers", "Workers that are alive", labels=BY_QUEUE)
        wait = SummaryMetricFamily("paretolab_queue_wait_seconds", "From a request to its computation", labels=BY_QUEUE)
        compute = SummaryMetricFamily("paretolab_compute_seconds", "Time to compute a batch", labels=BY_QUEUE)
        fallbacks = CounterMetricFamily("paretolab_fallbacks", "Batches that a fallback made", labels=BY_QUEUE)
        failures = CounterMetricFamily("paretolab_failures", "Attempts at a batch that were lost", labels=BY_QUEUE)
        for queue in QUEUES:
            for state in UNFINISHED:
                depth.add_metric([queue, state], one.count if (one := backlog.get((queue, state))) else 0)
            oldest.add_metric([queue], now - one.oldest if (one := backlog.get((queue, "queued"))) else 0)
            workers.add_metric([queue], alive[queue])
            total = totals[queue]
            wait.add_metric([queue], total.served, total.wait_ms / 1000)
            compute.add_metric([queue], total.served, total.compute_ms / 1000)
            fallbacks.add_metric([queue], total.fallbacks)
            failures.add_metric([queue], total.failures)
        yield from (depth, oldest, workers, wait, compute, fallbacks, failures)
