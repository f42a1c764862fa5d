"""Every list that can grow is whole unless there is a `limit`. Its `next` is then the `after` of the next page."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Query

from paretolab import limits
from paretolab.errors import Invalid

After = Annotated[int, Query(ge=0, lt=2**31)]
Limit = Annotated[int | None, Query(ge=1, le=limits.EXPERIMENTS)]


def place_after[K](keys: Sequence[K], after: K | None) -> int:
    """For a list whose keys do not rise."""
    if after and after not in keys:
        raise Invalid("is not in the list; give a page's `next`, or start again", field="after", given=str(after))
    return keys.index(after) + 1 if after else 0


def page_of[K](keys: Sequence[K], limit: int | None, start: int = 0) -> tuple[slice, K | None]:
    """The page's part of the list, and its `next`."""
    end = start + (limit or len(keys))
    return slice(start, end), keys[end - 1] if end < len(keys) else None
