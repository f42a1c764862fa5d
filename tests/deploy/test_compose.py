"""docker-compose.yml, as Compose reads it. No container is built or run."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.servers import PARETOLAB, Process, Redis, environment, free_port, program, until

ROOT = Path(__file__).parents[2]
PASSWORDS = {"POSTGRES_PASSWORD": "p" * 24, "REDIS_PASSWORD": "r" * 24}
SERVICES = ("optimiser", "emulator", "metrics")


def compose_config(passwords, *options):
    # With the example as it is shipped, so that neither it nor a developer's .env can supply a password.
    command = [program("docker-compose"), "--env-file", ".env.example", *options, "config", "--format", "json"]
    variables = {"PATH": os.environ["PATH"], **passwords}
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


def services_of(*options):
    config = compose_config(PASSWORDS, *options)
    assert (config.returncode, config.stderr) == (0, "")
    return json.loads(config.stdout)["services"]


@pytest.mark.parametrize("missing", PASSWORDS)
def test_there_is_no_default_password(missing):
    config = compose_config({name: value for name, value in PASSWORDS.items() if name != missing})
    assert config.returncode != 0
    assert missing in config.stderr


def test_only_the_three_services_are_published_and_only_on_loopback():
    services = services_of("--profile", "*")
    published = {(name, port["host_ip"]) for name, one in services.items() for port in one.get("ports", [])}
    assert published == {(name, "127.0.0.1") for name in SERVICES}


def test_only_the_gpu_profile_needs_a_gpu():
    def with_devices(services):
        return {name: one["build"]["target"] for name, one in services.items() if "nvidia" in json.dumps(one)}

    assert with_devices(services_of()) == {}
    assert with_devices(services_of("--profile", "gpu")) == {"cuda-worker": "cuda"}


class Host(ExitStack):
    """Runs Compose's services as plain processes. Only addresses and the folders of volumes are changed."""

    def __init__(self, folder, addresses):
        super().__init__()
        self.folder, self.services = folder, services_of("--profile", "tools")
        self.ports = {name: free_port() for name in SERVICES}
        inside = {f"{name}:{self.services[name]['ports'][0]['target']}": port for name, port in self.ports.items()}
        self.addresses = {name: f"127.0.0.1:{port}" for name, port in (addresses | inside).items()}

    def _environment(self, service):
        changes = self.addresses | {
            f"{volume['target']}/": f"{self.folder / volume['source']}/" for volume in service.get("volumes", [])
        }
        variables = service["environment"]
        for inside, outside in changes.items():
            variables = {name: value.replace(inside, outside) for name, value in variables.items()}
        return environment() | variables

    def _command(self, name, arguments=()):
        service = self.services[name]
        command = [*PARETOLAB, *(service.get("entrypoint") or [])[1:], *(arguments or service["command"])]
        if name in self.ports:
            changes = {"0.0.0.0": "127.0.0.1", str(service["ports"][0]["target"]): self.ports[name]}
            assert changes.keys() <= set(command), "a container must listen where it is published"
            command = [changes.get(word, word) for word in command]
        return command

    def run(self, name, *arguments):
        options = {"env": self._environment(self.services[name]), "cwd": self.folder}
        return subprocess.check_output(self._command(name, arguments), text=True, **options).strip()

    def up(self, name):
        options = {"env": self._environment(self.services[name]), "cwd": self.folder}
        self.enter_context(Process(self._command(name), self.folder / f"{name}.log", **options))

    def is_healthy(self, name):
        *_, script = self.services[name]["healthcheck"]["test"]
        script = script.replace(f":{self.services[name]['ports'][0]['target']}/", f":{self.ports[name]}/")
        return subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0

    def client(self, name, key):
        url, headers = f"http://127.0.0.1:{self.ports[name]}", {"Authorization": f"Bearer {key}"}
        return self.enter_context(httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False))


@pytest.fixture
def host(tmp_path, postgres):
    stores, redis = services_of(), Redis(tmp_path)
    user, database, password = (stores["postgres"]["environment"][f"POSTGRES_{n}"] for n in ("USER", "DB", "PASSWORD"))
    with psycopg.connect(postgres.url_of("postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE ROLE {user} LOGIN PASSWORD '{password}'")
        connection.execute(f"CREATE DATABASE {database} OWNER {user}")
    command, *options = stores["redis"]["command"]
    redis.command = [program(command), *options, "--bind", "127.0.0.1", "--port", str(redis.port)]
    redis.url = redis.url.replace(redis.password, stores["redis"]["environment"]["REDISCLI_AUTH"])
    with redis, Host(tmp_path, {"postgres:5432": postgres.port, "redis:6379": redis.port}) as running:
        yield running


def test_a_campaign_runs_through_the_services_as_compose_starts_them(host):
    admin = host.run("key", "new", "admin", "--role", "admin")
    host.run("migrate")
    lasting = [name for name, one in services_of().items() if "build" in one and one["restart"] != "no"]
    assert set(lasting) == {*SERVICES, "cpu-worker", "gpu-worker"}
    for name in lasting:
        host.up(name)
    clients = [host.client(name, admin) for name in SERVICES]
    until(lambda: all(client.get("/readyz").is_success for client in clients), ignoring=[httpx.ConnectError])
    assert all(map(host.is_healthy, SERVICES))

    # Made while the services run, as a lab adds a robot.
    robot = host.run("key", "new", "robot")
    optimiser, emulator, metrics = (host.client(name, robot) for name in SERVICES)
    spec = emulator.get("/instruments/zdt1/campaign?dim=2").raise_for_status().json() | {"initial": 6, "seed": 1}
    path = optimiser.post("/campaigns", json=spec).raise_for_status().headers["Location"]
    for strategy, count in (("sobol", 6), ("qnehvi", 2)):
        batch = optimiser.post(f"{path}/suggest", json={"count": count, "wait": 90}).json()
        assert [one["strategy"] for one in batch["experiments"]] == [strategy] * count
        results = emulator.post("/instruments/zdt1/measure?dim=2", json=batch).raise_for_status().json()
        optimiser.post(f"{path}/results", json=results).raise_for_status()
    assert optimiser.get(path).json()["counts"] == {"completed": 8}
    assert metrics.get(f"/reports{path}").status_code == 200

    host.run("key", "revoke", "robot")
    assert [client.get("/metrics").status_code for client in (optimiser, emulator, metrics)] == [401] * 3
