"""Robots that retry until they are answered, and remember all that they were told."""

import random
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress

import httpx

from tests.servers import until

ROUNDS_PER_CAMPAIGN = 12
SPEC = {
    "parameters": [{"name": name, "type": "continuous", "min": 0, "max": 1} for name in "xy"],
    "objectives": [{"name": "cost", "goal": "min"}, {"name": "waste", "goal": "min"}],
    "initial": 4,
    "seed": 1,
}


def measure(recipe):
    return {"cost": recipe["x"], "waste": (1 + recipe["y"]) * (1 - recipe["x"] ** 0.5)}


def own_result(rng):
    """A row that nobody suggested. It has no id, so it is the kind that a careless server would store twice."""
    recipe = {"x": rng.random(), "y": rng.random()}
    return {"parameters": recipe, "outcomes": measure(recipe)}


def batch_of(suggestion):
    return tuple((one["id"], tuple(sorted(one["parameters"].items()))) for one in suggestion["experiments"])


def request_for(key):
    return {"count": 2, "key": key, "wait": 10}


class Robot(threading.Thread):
    """Robots of one `team` share their campaigns, and move on to a new one before it grows slow."""

    def __init__(self, name, team, strategy, urls, pace, seed, last_round):
        super().__init__(name=name, daemon=True)
        self.team, self.strategy, self.urls, self.pace = team, strategy, urls, pace
        self.rng = random.Random(f"{seed}-{name}")
        self.finishing, self.abandoned = threading.Event(), threading.Event()
        self.replies_to_drop = self.replies_dropped = 0
        self.served_at = []
        self.rounds, self.last_round = 0, last_round
        self.batches = defaultdict(set)
        """By campaign and key: every batch that was given for it."""
        self.acknowledged = []
        """The campaign, the experiment and the outcomes of each row that got a receipt."""
        self.surprises = []

    def _send(self, http, path, body, timeout=60):
        reply = http.post(self.rng.choice(self.urls) + path, json=body, timeout=timeout)
        if path.endswith("/suggest") and reply.status_code == 200:
            self.batches[path.split("/")[2], body["key"]].add(batch_of(reply.json()))
        return reply

    def _post(self, http, path, body):
        while not self.abandoned.is_set():
            with suppress(httpx.TransportError):
                if self.replies_dropped < self.replies_to_drop:
                    # Either hang up while the server works, or lose the reply once it has done.
                    with suppress(httpx.ReadTimeout):
                        self._send(http, path, body, httpx.Timeout(60, read=self.rng.choice([0.003, 60])))
                    self.replies_dropped += 1
                reply = self._send(http, path, body)
                if reply.status_code in (200, 201):
                    return reply.json()
                if reply.status_code not in (202, 503):
                    self.surprises.append(f"POST {path} gave {reply.status_code}: {reply.text}")
                    break
            time.sleep(0.3)
        raise SystemExit

    def _round(self, http, campaign):
        key = f"{self.name}-{self.rounds}"
        experiments = self._post(http, f"/campaigns/{campaign}/suggest", request_for(key))["experiments"]
        self.served_at.append(time.monotonic())
        rows = [{"experiment": one["id"], "outcomes": measure(one["parameters"])} for one in experiments]
        rows.append(own_result(self.rng))
        # Without a key, the server has to know a resent report by its content.
        report = {"results": rows, "key": self.rng.choice([key, None])}
        receipts = self._post(http, f"/campaigns/{campaign}/results", report)["results"]
        for row, receipt in zip(rows, receipts, strict=True):
            self.acknowledged.append((campaign, receipt["experiment"], row["outcomes"]))
        self.rounds += 1

    def run(self):
        # The client speaks plain HTTP, and loading the certificates would take longer than a round.
        with httpx.Client(trust_env=False, verify=False) as http, suppress(SystemExit):
            while self.rounds != self.last_round and not self.finishing.wait(self.rng.uniform(0, 2 * self.pace)):
                if self.rounds % ROUNDS_PER_CAMPAIGN == 0:
                    name = f"{self.team}-{self.rounds // ROUNDS_PER_CAMPAIGN}"
                    campaign = self._post(http, "/campaigns", SPEC | {"name": name, "strategy": self.strategy})["id"]
                self._round(http, campaign)


def make_robots(count, urls, *, pace, seed, team_size=2, rounds=None):
    """One team in five uses qNEHVI. `pace` is the mean pause between a robot's rounds, in seconds."""
    teams = [number // team_size for number in range(count)]
    return [
        Robot(f"robot{number}", f"team{team}", "unsga3" if team % 5 else "qnehvi", urls, pace, seed, rounds)
        for number, team in enumerate(teams)
    ]


def await_batches(robots, since):
    """The seconds from `since` until every robot has had a batch. Raises TimeoutError where one is stuck."""

    def wait_of(robot):
        return next((moment - since for moment in robot.served_at if moment > since), 0)

    until(lambda: all(wait_of(robot) or not robot.is_alive() for robot in robots))
    return max(map(wait_of, robots))


@contextmanager
def working(robots):
    """The robots run for the block, and then finish the round that they are in."""
    for robot in robots:
        robot.start()
    try:
        yield robots
        for robot in robots:
            robot.finishing.set()
        until(lambda: not any(robot.is_alive() for robot in robots))
    finally:
        for robot in robots:
            robot.finishing.set()
            robot.abandoned.set()
