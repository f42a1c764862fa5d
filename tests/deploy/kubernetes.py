"""A real Kubernetes API server on loopback. It has no nodes, so it checks objects and runs nothing."""

import json
import os
import secrets
import subprocess
from contextlib import contextmanager
from functools import partial

from tests.servers import Process, free_port, program, until


def _flags(**values):
    return [f"--{name.replace('_', '-')}={value}" for name, value in values.items()]


def _kubectl(config, *arguments, objects=None):
    command = [program("kubectl"), *_flags(kubeconfig=config, cache_dir=config.with_name("cache")), *arguments]
    given = objects and json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
    return subprocess.run(command, input=given, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


@contextmanager
def api_server(folder):
    """Gives a `kubectl(*arguments, objects=)` that can reach only this server."""
    etcd, apiserver, openssl = map(program, ("etcd", "kube-apiserver", "openssl"))
    key, certificate, tokens, config = (folder / name for name in ("key.pem", "cert.pem", "tokens.csv", "kubeconfig"))
    clients, peers, port = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port()
    url, token = f"https://127.0.0.1:{port}", secrets.token_hex(16)
    request = [openssl, "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request, *names], check=True, capture_output=True)
    tokens.write_text(f"{token},tester,1,system:masters\n")
    sections = {
        "cluster": {"server": url, "certificate-authority": str(certificate)},
        "user": {"token": token},
        "context": {"cluster": "test", "user": "test"},
    }
    named = {f"{kind}s": [{"name": "test", kind: section}] for kind, section in sections.items()}
    config.write_text(json.dumps({"apiVersion": "v1", "kind": "Config", "current-context": "test", **named}))
    storing = _flags(
        data_dir=folder / "etcd",
        listen_client_urls=clients,
        advertise_client_urls=clients,
        listen_peer_urls=peers,
        initial_advertise_peer_urls=peers,
        initial_cluster=f"default={peers}",
    )
    serving = _flags(
        etcd_servers=clients,
        bind_address="127.0.0.1",
        advertise_address="127.0.0.1",
        endpoint_reconciler_type="none",
        secure_port=port,
        tls_cert_file=certificate,
        tls_private_key_file=key,
        token_auth_file=tokens,
        authorization_mode="RBAC",
        service_account_issuer=url,
        service_account_key_file=key,
        service_account_signing_key_file=key,
        service_cluster_ip_range="10.96.0.0/24",
    )
    kubectl = partial(_kubectl, config)
    with Process([etcd, *storing], folder / "etcd.log"), Process([apiserver, *serving], folder / "api.log") as server:
        until(lambda: server.await_ready() and kubectl("get", "--raw", "/readyz").returncode == 0)
        yield kubectl
        # It holds nothing worth the seconds of a clean stop.
        server.kill()
