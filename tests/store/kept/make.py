"""Write what this release stores into a folder named after its revision, for later releases to open.

    python -m tests.store.kept.make

Run it once for each new revision, and never change an earlier folder. All of the data are made up. It needs
PostgreSQL. `exchanges.json` holds requests that change nothing, with the replies that this release gave.
"""

import json
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from typing import get_args

import sqlalchemy as sa

from paretolab.campaign.corrections import correct_experiment
from paretolab.campaign.edits import edit_campaign
from paretolab.ledger.rows import ChangeAction
from paretolab.wire import Correction, Status, SuggestRequest
from paretolab_optimiser.jobs import lifecycle, requests
from paretolab_optimiser.store import rows, schema
from paretolab_optimiser.store.migrate import migrate
from paretolab_optimiser.store.store import Store
from tests.lab import PLANE, Lab, answer, row
from tests.servers import Postgres, Server, program, run_paretolab, until

FILMS = {
    "name": "films",
    "strategy": "qnehvi",
    "seed": 7,
    "initial": 4,
    "expire_after": 4e9,
    "parameters": [
        {"name": "T (°C)", "min": 180, "max": 280, "step": 0.5, "tolerance": 2},
        {"name": "solvent", "type": "categorical", "values": ["water", "o'clock; --"]},
        {"name": "passes", "type": "integer", "min": 1, "max": 8, "when": {"solvent": "water"}},
        {"name": "humidity", "min": 0, "max": 100, "context": True},
    ],
    "objectives": [
        {"name": "gloss", "goal": "max", "valid": [0, 100]},
        {"name": "heat", "goal": "min", "formula": "2 * `T (°C)`"},
    ],
    "outcome_constraints": [{"name": "roughness", "max": 12}],
}
CONFLICT = 409


def film(heat, gloss=None, roughness=None, **rest):
    recipe = {"T (°C)": heat, "solvent": "water", "passes": 2, "humidity": 40.5}
    return {"parameters": recipe, "outcomes": {"gloss": gloss, "roughness": roughness}, **rest}


class Story:
    """What some labs did. `again` lists the requests to send again, each with the status that it must then get."""

    def __init__(self, http, store):
        self.http, self.store, self.again = http, store, []

    def post(self, path, body, status=200, **headers):
        self.again.append(({"method": "POST", "url": path, "json": body, "headers": headers}, status))
        return answer(self.http.post(path, json=body, headers=headers), status)

    def create(self, spec, **headers):
        return Lab.at(self.http, self.post("/campaigns", spec, 201, **headers)["id"])

    def films(self):
        lab = self.create(FILMS)
        history = [film(180 + 10 * n, 11.1 * n, 5 + n) for n in range(1, 7)]
        history += [film(250, 870, 3), film(255, 101, 3), film(260, 104, 3), film(265, 40), film(270, 1, 1)]
        history += [film(275, status="infeasible"), film(280, status="error"), history[0]]
        history += [film(185, 20, 4, external_id="A1", sd={"gloss": 2}, metadata={"well": ["A", 1]})]
        self.post(f"{lab.path}/results", {"results": history})
        answer(lab.patch("/experiments/7", outcomes={"gloss": 87.0}, reason="a slip"))
        answer(lab.patch("/experiments/8", confirm=True))
        plate = {"count": 4, "key": "plate-1", "station": "ot2", "fixed": {"humidity": 45}, "wait": 100}
        first, second, *_ = self.post(f"{lab.path}/suggest", plate)["experiments"]
        reached = {"T (°C)": first["parameters"]["T (°C)"] + 0.25}
        closed = [
            {"experiment": first["id"], "parameters": reached, "outcomes": {"gloss": 50, "roughness": 2}},
            {"experiment": second["id"], "status": "cancelled"},
        ]
        self.post(f"{lab.path}/results", {"results": closed, "key": "run-1", "station": "ot2"})
        self.post(f"{lab.path}/results", {"results": closed[:1], "key": "run-1", "station": "ot2"}, CONFLICT)
        self.post(f"{lab.path}/suggest", plate | {"count": 5}, CONFLICT)
        self.post(f"{lab.path}/suggest", {"station": "ot2"})
        with self.store.lock(lab.id) as ledger:
            correct_experiment(ledger, 11, Correction(status="excluded"), "ada")
            edit_campaign(ledger, {"budget": 500}, "ada")
        answer(lab.post("/predict", {"points": [history[0]["parameters"]], "wait": 100}))
        lab.get("/insights", wait=100), lab.get("/front", by="model", wait=100)
        return lab

    def shelf(self):
        """A pool that was used up, and then topped up with the candidate C9."""
        lab = self.create(PLANE | {"name": "shelf"})
        stock = [row(0.1, 0.2, 1, 2, external_id="C1"), row(0.3, 0.4, external_id="C2", metadata={"vial": 2})]
        self.post(f"{lab.path}/pool", {"results": stock, "key": "stock"})
        lab.suggest()
        answer(self.http.delete(f"{lab.path}/suggestions/1"))
        lab.run(lab.suggest())
        assert lab.post("/suggest").status_code == CONFLICT
        answer(lab.post("/pool", {"results": [row(0.9, 0.9, external_id="C9")]}))
        return lab

    def sequel(self):
        """It learns from the films, and has no results of its own."""
        return self.create(FILMS | {"name": "sequel", "initial": None, "learn_from": ["films"]})

    def forgotten(self):
        lab = self.create(PLANE | {"expire_after": 0.01}, **{"Idempotency-Key": "no-name"})
        lab.suggest()
        until(lambda: lab.statuses() == ["expired"])
        with self.store.lock(lab.id) as ledger:
            edit_campaign(ledger, {"status": "archived"}, "ada")
        return lab

    def exchanges(self, labs):
        def readings(lab):
            experiments = lab.experiments()
            yield from ("", "/versions", "/experiments", "/front")
            yield from (f"/experiments/{one['id']}" for one in experiments)
            yield from sorted({f"/suggestions/{one['suggestion']}" for one in experiments if one["suggestion"]})

        reads = [({"method": "GET", "url": lab.path + path}, 200) for lab in labs for path in readings(lab)]
        for request, status in [*self.again, *reads]:
            reply = answer(self.http.request(**request), status)
            # The wording of refusals and notices is free to change.
            kept = {"code": reply["code"]} if status == CONFLICT else {n: v for n, v in reply.items() if n != "notices"}
            yield {"request": request, "status": status, "reply": kept}


def interrupt(store, campaign):
    """Leave a job in each state that a worker would not leave it in, with that state for its key."""
    with store.lock(campaign) as ledger:

        def ask(key, **rest):
            number = requests.ask_for_batch(ledger, SuggestRequest(count=2, key=key, **rest), "robot").id
            return ledger.jobs.first(kind="suggestion", id=number)

        job = ask("failed")
        for _ in range(lifecycle.TRIES):
            lifecycle.lose_attempt(ledger, ledger.jobs.first(id=job.id), "its worker died")
        requests.cancel_suggestion(ledger, ask("cancelled").id, "robot")
        lifecycle.claim(ledger, rows.JobId(campaign, "suggestion", ask("running").id), "cpu", 15)
        ask("queued", deadline=60)
        lifecycle.fall_back(ledger, ask("fallback"), "the request's deadline passed")


def require_every_kind_of_row(connection):
    assert all(connection.execute(table.select()).first() for table in schema.metadata.tables.values())
    for column, kinds in (
        (schema.experiments.c.status, Status),
        (schema.changes.c.action, ChangeAction),
        (schema.jobs.c.kind, rows.Kind),
        (schema.jobs.c.state, rows.JobState),
    ):
        assert set(connection.scalars(sa.select(column))) == set(get_args(kinds)), column


def postgresql_dump(source):
    with Postgres() as postgres, closing(Store(url := postgres.new_database())) as store:
        migrate(store)
        with store.writing() as connection:
            for table in schema.metadata.sorted_tables:
                connection.execute(table.insert(), list(map(dict, source.execute(table.select()).mappings())))
        command = [program("pg_dump", Path(postgres.command[0]).parent), "--inserts", "--no-owner", url]
        dump = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    # Without comments, and without the commands that only psql knows.
    return [line for line in dump.splitlines() if line and not line.startswith(("--", "\\"))]


def make(kept, scratch):
    database = scratch / "paretolab.db"
    with closing(Store(f"sqlite:///{database}")) as store:
        with Server(scratch, "optimiser") as server:
            story = Story(server.http, store)
            exchanges = list(story.exchanges([story.films(), story.shelf(), story.sequel(), story.forgotten()]))
            interrupted = Lab(server.http, name="interrupted")
        interrupt(store, interrupted.id)
        with store.reading() as connection, closing(sqlite3.connect(database)) as plain:
            require_every_kind_of_row(connection)
            dumps = {"sqlite": list(plain.iterdump()), "postgresql": postgresql_dump(connection)}
    kept.mkdir()
    for name, lines in dumps.items():
        (kept / f"{name}.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (kept / "exchanges.json").write_text("[\n" + ",\n".join(map(json.dumps, exchanges)) + "\n]\n")
    run_paretolab("backup", kept / "archive.gz", "--data-dir", scratch).check_returncode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Path(__file__).with_name(schema.REVISION), Path(folder))
