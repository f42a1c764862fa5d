"""Robots that retry until they are answered, and remember all that they were told."""

import random
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from typing import NamedTuple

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


def recipe_of(row):
    return tuple(sorted(row["parameters"].items()))


def batch_of(suggestion):
    return tuple((one["id"], recipe_of(one)) for one in suggestion["experiments"])


def request_for(key):
    return {"count": 2, "key": key, "wait": 10}


class Span(NamedTuple):
    """From a request's first try until its answer."""

    start: float
    end: float


class Acknowledged(NamedTuple):
    campaign: str
    experiment: int
    recipe: tuple
    outcomes: dict
    span: Span


class ForgottenError(Exception):
    """The server does not know a campaign, a suggestion or an experiment that it had named."""


class Robot(threading.Thread):
    """Robots of one `team` share their campaigns, and move on to a new one before it grows slow."""

    def __init__(self, name, team, strategy, urls, pace, seed, last_round):
        super().__init__(name=name, daemon=True)
        self.team, self.strategy, self.urls, self.pace = team, strategy, urls, pace
        self.rng = random.Random(f"{seed}-{name}")
        self.finishing, self.abandoned = threading.Event(), threading.Event()
        self.replies_to_drop = self.replies_dropped = 0
        self.requests_to_cancel = 0
        self.served_at = []
        self.rounds, self.last_round = 0, last_round
        self.batches = defaultdict(set)
        """By campaign and key: every batch that was given for it."""
        self.asked = {}
        """By campaign and key: the suggestion's number, and the span of the request."""
        self.cancelled = []
        """The campaign, the suggestion and the span of each request that it took back."""
        self.acknowledged = []
        self.forgotten = []
        """Each refusal of something that it had been given, with the span in which it was given."""
        self.surprises = []

    def _send(self, http, path, body, timeout=60):
        """With no body, it cancels."""
        reply = http.request(
            "POST" if body else "DELETE", self.rng.choice(self.urls) + path, json=body, timeout=timeout
        )
        if path.endswith("/suggest") and body["wait"] and reply.status_code == 200:
            self.batches[path.split("/")[2], body["key"]].add(batch_of(reply.json()))
        return reply

    def _call(self, http, path, body, final=(200, 201)):
        """The answer, and its span."""
        start = time.monotonic()
        while not self.abandoned.is_set():
            with suppress(httpx.TransportError):
                if self.replies_dropped < self.replies_to_drop:
                    # Either hang up while the server works, or lose the reply once it has done.
                    with suppress(httpx.ReadTimeout):
                        self._send(http, path, body, httpx.Timeout(60, read=self.rng.choice([0.003, 60])))
                    self.replies_dropped += 1
                reply = self._send(http, path, body)
                if reply.status_code in final:
                    return reply.json(), Span(start, time.monotonic())
                if reply.status_code == 404 or "unknown_experiment" in reply.text:
                    raise ForgottenError(f"{path} gave {reply.text}")
                if reply.status_code not in (202, 503):
                    self.surprises.append(f"{path} gave {reply.status_code}: {reply.text}")
                    break
            time.sleep(0.3)
        raise SystemExit

    def _open(self, http):
        name = f"{self.team}-{self.rounds // ROUNDS_PER_CAMPAIGN}"
        campaign, self._opened = self._call(http, "/campaigns", SPEC | {"name": name, "strategy": self.strategy})
        self._campaign = campaign["id"]

    def _post(self, http, path, body, final=(200, 201)):
        """To its campaign, which it creates again if that is gone."""
        while True:
            try:
                return self._call(http, f"/campaigns/{self._campaign}/{path}", body, final)
            except ForgottenError as error:
                if "unknown_experiment" in str(error):
                    raise
                self.forgotten.append((error, self._opened))
                self._open(http)
                if any("experiment" in row for row in body.get("results", ())):
                    raise

    def _cancel(self, http):
        """Ask, and take the request back while it is queued, running or done."""
        request = {"count": 30, "key": f"{self.name}-cancelled-{len(self.cancelled)}", "wait": 0}
        suggestion, asked = self._post(http, "suggest", request, final=(200, 202))
        time.sleep(self.rng.uniform(0, 0.3))
        try:
            self._call(http, f"/campaigns/{self._campaign}/suggestions/{suggestion['id']}", None)
        except ForgottenError as error:
            self.forgotten.append((error, asked))
        self.cancelled.append((self._campaign, suggestion["id"], Span(asked.start, time.monotonic())))

    def _round(self, http):
        key = f"{self.name}-{self.rounds}"
        suggestion, asked = self._post(http, "suggest", request_for(key))
        self.asked[self._campaign, key] = suggestion["id"], asked
        self.served_at.append(time.monotonic())
        batch, own = suggestion["experiments"], own_result(self.rng)
        rows = [*({"parameters": one["parameters"], "outcomes": measure(one["parameters"])} for one in batch), own]
        by_number = [*({"experiment": one["id"], "outcomes": measure(one["parameters"])} for one in batch), own]
        try:
            # Without a key, the server has to know a resent report by its content.
            receipt, span = self._post(http, "results", {"results": by_number, "key": self.rng.choice([key, None])})
        except ForgottenError as error:
            # As the manual says to do after a restore.
            self.forgotten.append((error, asked))
            receipt, span = self._post(http, "results", {"results": rows})
        for row, one in zip(rows, receipt["results"], strict=True):
            stored = Acknowledged(self._campaign, one["experiment"], recipe_of(row), row["outcomes"], span)
            self.acknowledged.append(stored)
        self.rounds += 1

    def run(self):
        # The client speaks plain HTTP, and loading the certificates would take longer than a round.
        with httpx.Client(trust_env=False, verify=False) as http, suppress(SystemExit):
            while self.rounds != self.last_round and not self.finishing.wait(self.rng.uniform(0, 2 * self.pace)):
                if self.rounds % ROUNDS_PER_CAMPAIGN == 0:
                    self._open(http)
                if len(self.cancelled) < self.requests_to_cancel:
                    self._cancel(http)
                self._round(http)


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
