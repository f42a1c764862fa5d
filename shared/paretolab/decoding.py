"""From the bytes of a user's file to its text."""

import codecs
import math

lazy from charset_normalizer import from_bytes


def decode(data: bytes, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 with a byte-order mark, or else `encoding`: by default that of Windows in the West.

    Raises `ValueError` if it is none of them.
    """
    # A lab's file is too short, and too full of symbols, to be judged by its language: among all code pages, a tenth
    # came out wrong. So none is refused for its looks, and the text is sampled only to weigh a stated encoding.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", codecs.lookup(encoding or "cp1252").name],
        threshold=math.inf,
        steps=1,
        chunk_size=512 if encoding else 0,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise ValueError(f"the file is not text in {encoding or 'UTF-8, UTF-16 or cp1252'}")
    return text
