"""Requests that the emulator's tests share."""

import numpy as np


def get(http, path, **query):
    reply = http.get(f"/instruments/{path}", params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def measure(http, name, recipes, **query):
    """The outcomes of these recipes, as (points, outcomes)."""
    body = {"experiments": [{"parameters": recipe} for recipe in recipes]}
    reply = http.post(f"/instruments/{name}/measure", params=query, json=body)
    assert reply.status_code == 200, reply.text
    return np.array([list(result["outcomes"].values()) for result in reply.json()["results"]])


def cube(points):
    return [{f"x{n + 1}": value for n, value in enumerate(point)} for point in np.asarray(points, float).tolist()]
