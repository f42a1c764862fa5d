"""A load generator that is light enough to share a machine with the server: bare sockets, and bodies made ahead."""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass

CONNECTIONS = 32
GIVE_UP_SECONDS = 60


@dataclass(frozen=True)
class Load:
    accepted: int
    refused: int
    seconds: float
    latencies: list[float]


def post(path: str, document: object) -> bytes:
    body = json.dumps(document).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    return head.encode() + b"\r\n\r\n" + body


async def _offer(port: int, requests: Sequence[bytes], rate: float) -> Load:
    streams = [await asyncio.open_connection("127.0.0.1", port) for _ in range(CONNECTIONS)]
    schedule, start = enumerate(requests), time.perf_counter()
    accepted: list[bool] = []
    latencies: list[float] = []

    async def send(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        for number, request in schedule:
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
            latencies.append(time.perf_counter() - due)
            accepted.append(head.startswith(b"HTTP/1.1 200"))
        writer.close()

    async with asyncio.timeout(GIVE_UP_SECONDS):
        await asyncio.gather(*(send(*stream) for stream in streams))
    return Load(sum(accepted), len(accepted) - sum(accepted), time.perf_counter() - start, latencies)


def offer(port: int, requests: Sequence[bytes], rate: float = float("inf")) -> Load:
    """Send `rate` requests a second. A latency counts from when its request was due, so a stall hides nothing."""
    return asyncio.run(_offer(port, requests, rate))
