import copy
import importlib
import shutil
import subprocess
import textwrap
from functools import cache
from pathlib import Path

import psycopg
import pytest
import yaml
from typer.main import get_command

from paretolab.settings import Settings
from paretolab.web.app import create_app
from paretolab_cli.main import app
from paretolab_cli.serve import SERVICES
from tests.deploy.kubernetes import api_server
from tests.faults.robots import SPEC
from tests.manual.pages import blocks
from tests.servers import Redis, Server, program

K8S = Path(__file__).parents[2] / "k8s"
FOLDERS = ["base", *sorted(f"overlays/{folder.name}" for folder in (K8S / "overlays").iterdir())]
DRY_RUN = ("apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-f", "-")


@cache
def built(folder):
    return list(yaml.safe_load_all(subprocess.check_output([program("kubectl"), "kustomize", K8S / folder])))


def of_kind(folder, *kinds):
    return {one["metadata"]["name"]: copy.deepcopy(one) for one in built(folder) if one["kind"] in kinds}


def container_of(workload):
    (container,) = workload["spec"]["template"]["spec"]["containers"]
    return container


def keda_stand_in(kind):
    """Makes the kind known. It is not KEDA's schema: it takes any `spec`."""
    plural = f"{kind.lower()}s"
    schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    version = {"name": "v1alpha1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    names = {"kind": kind, "plural": plural}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.keda.sh"},
        "spec": {"group": "keda.sh", "scope": "Namespaced", "names": names, "versions": [version]},
    }


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("kubernetes")) as run:
        # A dry run makes no namespace, and it is the namespace's labels that turn pod security on.
        ground = [
            yaml.safe_load((K8S / "base/namespace.yaml").read_bytes()),
            *map(keda_stand_in, ("ScaledObject", "TriggerAuthentication")),
        ]
        run("apply", "-f", "-", objects=ground).check_returncode()
        run("wait", "--for=condition=Established", "crd", "--all").check_returncode()
        yield run


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_real_api_server_takes_the_manifests_without_a_warning(kubectl, folder):
    applied = kubectl(*DRY_RUN, objects=built(folder))
    assert (applied.returncode, applied.stderr) == (0, "")
    assert applied.stdout.count("(server dry run)") == len(built(folder))


@pytest.mark.parametrize(
    ("flaw", "complaint"), [({"securityContext": {}}, "violate PodSecurity"), ({"resorces": {}}, "unknown field")]
)
def test_the_api_server_does_object_to_a_flawed_manifest(kubectl, flaw, complaint):
    optimiser = of_kind("base", "Deployment")["optimiser"]
    container_of(optimiser).update(flaw)
    applied = kubectl(*DRY_RUN, objects=[optimiser])
    assert applied.returncode != 0
    assert complaint in applied.stderr


def test_every_pod_runs_a_command_and_settings_that_exist():
    containers = map(container_of, of_kind("base", "Deployment", "Job").values())
    ours = [container for container in containers if container["image"] == "paretolab"]
    assert len(ours) == 6
    for container in ours:
        name, *arguments = container["args"]
        get_command(app).commands[name].make_context(name, arguments)
        settings = {variable["name"].removeprefix("PARETOLAB_").lower() for variable in container.get("env", [])}
        assert settings <= Settings.model_fields.keys()


@pytest.mark.parametrize("folder", FOLDERS)
def test_deleting_what_was_applied_cannot_delete_the_database(folder):
    assert of_kind(folder, "Namespace", "PersistentVolumeClaim", "Secret") == {}


def test_the_manuals_overlay_names_the_labs_images_and_host(tmp_path):
    (overlay := shutil.copytree(K8S, tmp_path / "k8s") / "overlays/lab").mkdir()
    (overlay / "kustomization.yaml").write_text(textwrap.dedent(*blocks("deploy.md", "yaml")))
    images = {container_of(one)["image"] for one in of_kind(overlay, "Deployment", "Job").values()}
    assert images == {"redis:7", *(f"registry.example.org/paretolab{kind}:0.2.0" for kind in ("", "-cuda"))}
    ingress = of_kind(overlay, "Ingress")["paretolab"]["spec"]
    assert ingress["tls"][0]["hosts"] == [ingress["rules"][0]["host"]] == ["lab.example.org"]
    assert ingress["ingressClassName"] == "traefik"
    assert of_kind("base", "Ingress")["paretolab"]["spec"]["ingressClassName"] == "nginx"


def test_only_the_gpu_worker_is_given_a_gpu():
    containers = {name: container_of(one) for name, one in of_kind("overlays/gpu", "Deployment").items()}
    given = {name: one["image"] for name, one in containers.items() if "nvidia.com/gpu" in one["resources"]["limits"]}
    assert given == {"gpu-worker": "paretolab-cuda"}


@pytest.mark.parametrize("name", SERVICES)
def test_the_ingress_sends_each_path_to_the_service_that_has_it(name, tmp_path):
    (rule,) = of_kind("base", "Ingress")["paretolab"]["spec"]["rules"]
    backends = {one["path"].rstrip("/") + "/": one["backend"]["service"]["name"] for one in rule["http"]["paths"]}
    service = importlib.import_module(SERVICES[name]).service(Settings(data_dir=tmp_path))
    paths = create_app([service]).openapi()["paths"].keys() - create_app([]).openapi()["paths"].keys()
    assert {backends[max(filter(f"{path}/".startswith, backends), key=len)] for path in paths} == {name}


def test_keda_counts_the_campaigns_that_wait_for_each_kind_of_worker(tmp_path, postgres):
    scalers, database = of_kind("overlays/keda", "ScaledObject").values(), postgres.new_database()
    queries = {
        one["spec"]["scaleTargetRef"]["name"]: one["spec"]["triggers"][0]["metadata"]["query"] for one in scalers
    }
    assert queries.keys() <= of_kind("overlays/keda", "Deployment").keys()
    with Redis(tmp_path) as redis, Server(tmp_path, "optimiser", database_url=database, redis_url=redis.url) as server:
        paths = [server.http.post("/campaigns", json=SPEC).headers["Location"] for _ in range(4)]
        rows = [{"parameters": {"x": x / 4, "y": 0}, "outcomes": {"cost": x, "waste": -x}} for x in range(4)]
        server.http.post(f"{paths[0]}/results", json={"results": rows}).raise_for_status()
        # The first is past its start, the second asks twice, and the last takes its request back.
        for path in (*paths[:2], *paths[1:]):
            waiting = server.http.post(f"{path}/suggest", json={"wait": 0})
        server.http.delete(waiting.headers["Location"]).raise_for_status()
    with psycopg.connect(database) as connection:
        counts = {name: connection.execute(query).fetchone()[0] for name, query in queries.items()}
    assert counts == {"gpu-worker": 1, "cpu-worker": 2}
