"""Files that appear whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO


@contextmanager
def drafting(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended well and its bytes are on disk.

    Only its owner can read one that is `private`.
    """
    draft = path.with_name(path.name + ".part")
    # One that a crash left would keep its mode.
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        # Only after it is closed: Windows renames no open file.
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
