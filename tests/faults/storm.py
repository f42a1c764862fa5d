"""The fault run: robots work on a cluster while waves of random faults strike it."""

import itertools
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.faults.audit import at_risk, audit
from tests.faults.cluster import Cluster
from tests.faults.robots import await_batches, make_robots, working

ROBOTS = 20
PACE_SECONDS = 1
PARTS_PER_WAVE = 6
DROPS_PER_WAVE = 6
CANCELS_PER_WAVE = 2
WAVES_PER_RESTORE = 3
WAVE_SECONDS = 3


@dataclass(frozen=True)
class Outcome:
    faults: Counter
    resume_seconds: list
    """For each wave and each restore: from its last fault until every robot had been given another batch."""
    findings: dict
    batches: int
    results: int
    late_attempts: int
    results_at_risk: int
    """Those that a restore was allowed to lose."""


def _choose_faults(cluster, rng):
    """A name, a fault and its victim, for some of the cluster's parts."""
    faults = [
        ("PostgreSQL crashed", cluster.crash_postgres, cluster.postgres),
        ("Redis restarted empty", cluster.empty_redis, cluster.redis),
    ]
    for replica in cluster.replicas:
        how, fault = rng.choice([("killed", cluster.kill_replica), ("restarted gracefully", cluster.stop_replica)])
        faults.append((f"API replica {how}", fault, replica))
    for worker, queue in cluster.workers.items():
        how, fault = rng.choice([("killed", cluster.kill_worker), ("frozen", cluster.freeze_worker)])
        faults.append((f"{queue} worker {how}", fault, worker))
    return rng.sample(faults, PARTS_PER_WAVE)


def _wave(cluster, robots, faults, rng):
    """Strike at random moments, and return the seconds that work took to resume."""

    def strike(delay, fault, victim):
        time.sleep(delay)
        return fault(victim)

    for robot in rng.sample(robots, DROPS_PER_WAVE):
        robot.replies_to_drop += 1
    for robot in rng.sample(robots, CANCELS_PER_WAVE):
        robot.requests_to_cancel += 1
    with ThreadPoolExecutor(len(faults)) as pool:
        strikes = [pool.submit(strike, rng.uniform(0, WAVE_SECONDS), fault, victim) for _, fault, victim in faults]
        last = max(one.result() for one in strikes)
    seconds = await_batches(robots, last)
    cluster.await_ready()
    return seconds


def fault_run(folder, faults, seed, **settings):
    """Run until at least `faults` have struck. Raises TimeoutError where a campaign is stuck."""
    rng, struck, resume_seconds, restores = random.Random(seed), Counter(), [], []
    with Cluster(folder, **settings) as cluster:
        robots = make_robots(ROBOTS, [replica.url for replica in cluster.replicas], pace=PACE_SECONDS, seed=seed)
        with working(robots):
            await_batches(robots, time.monotonic())
            for wave in itertools.takewhile(lambda _: struck.total() < faults, itertools.count()):
                # Between waves, so that a restore excuses nothing that another fault lost.
                if wave % WAVES_PER_RESTORE == 1:
                    restores.append(cluster.restore_backup())
                    resume_seconds.append(await_batches(robots, restores[-1].end))
                    struck["Backup restored"] += 1
                chosen = _choose_faults(cluster, rng)
                resume_seconds.append(_wave(cluster, robots, chosen, rng))
                struck.update(name for name, *_ in chosen)
                struck["Reply dropped"] = sum(robot.replies_dropped for robot in robots)
                struck["Request cancelled"] = sum(len(robot.cancelled) for robot in robots)
        return Outcome(
            struck,
            resume_seconds,
            audit(cluster.replicas[0].http, robots, restores),
            batches=sum(len(robot.asked) for robot in robots),
            results=sum(len(robot.acknowledged) for robot in robots),
            late_attempts=cluster.late_attempts(),
            results_at_risk=sum(at_risk(row.span, restores) for robot in robots for row in robot.acknowledged),
        )
