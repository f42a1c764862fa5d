"""Rows that were edited in a sheet before it was sent again. Taken as new, they would double their experiments.

Such a row is like a replicate, but for one thing: the sheet repeats its earlier rows, and lacks the edited one.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from pydantic import JsonValue

from paretolab.errors import Conflict
from paretolab.ledger.rows import MEASURED, ExperimentRow
from paretolab.results.checking import SentRow
from paretolab.results.merging import differing
from paretolab.results.metadata import differing_keys
from paretolab.space.duplicates import same_value
from paretolab.wire import Recipe

COMPARED = 100
"""The most experiments with the same recipe, or the same readings, that one row is compared with."""


class Difference(NamedTuple):
    field: str
    stored: JsonValue
    given: JsonValue


class Edit(NamedTuple):
    experiment: int
    difference: Difference

    def refusal(self) -> Conflict:
        field, stored, given = self.difference
        detail = (
            f"the other rows were reported before, and this one looks like experiment {self.experiment}, which has "
            f"{stored!r}. To change it, use `correct`, or PATCH the experiment; if this is a new run, give it an "
            "`external_id` or send it without the earlier rows"
        )
        return Conflict(detail, code="already_reported", field=field, given=given, allowed=stored)


def _differences(row: ExperimentRow, sent: SentRow) -> Iterator[Difference]:
    """A blank that was filled in is none."""
    for name, value in sent.parameters.items():
        if name in row.parameters and not same_value(row.parameters[name], value):
            yield Difference(f"parameters.{name}", row.parameters[name], value)
    for key in differing_keys(row.metadata, sent.metadata):
        yield Difference(f"metadata.{key}", row.metadata[key], sent.metadata[key])
    if row.status != "pending" and sent.state not in (
        "pending",
        "completed" if row.status in MEASURED else row.status,
    ):
        yield Difference("status", row.status, sent.state)
        return
    for name, reading in row.outcomes.items():
        if name not in sent.outcomes or differing({name: reading}, sent.outcomes):
            yield Difference(f"outcomes.{name}", reading, sent.outcomes.get(name))


def _is_edit(differences: list[Difference]) -> bool:
    """One value has changed, or only readings."""
    return len(differences) == 1 or all(one.field.startswith("outcomes.") for one in differences)


def _key(values: Recipe | Mapping[str, float]) -> Hashable:
    return frozenset((name, value if isinstance(value, str) else f"{value:.5g}") for name, value in values.items())


def _places(sent_rows: Sequence[SentRow], repeated: Mapping[int, int]) -> dict[int, tuple[float, float]]:
    """For each row, the experiments of the nearest repeated rows above and below it."""
    numbers = [repeated.get(sent.row) for sent in sent_rows]
    above = accumulate(numbers, lambda last, one: one or last, initial=0.0)
    below = list(accumulate(reversed(numbers), lambda last, one: one or last, initial=math.inf))
    return {sent.row: (low, high) for sent, low, high in zip(sent_rows, above, reversed(below[:-1]), strict=False)}


def find_edits(
    sent_rows: Sequence[SentRow],
    repeated: Mapping[int, int],
    new: Sequence[SentRow],
    missing: Sequence[ExperimentRow],
    came_together: Callable[[int], bool],
) -> dict[int, Edit]:
    """The edit of each of the `new` rows that is one, by its row.

    `repeated` has the experiment of each row that was reported before. `missing` are the experiments around those
    that no row is about, and `came_together` says whether one was reported along with a repeated one.
    """
    alike: dict[Hashable, list[ExperimentRow]] = defaultdict(list)
    for row in missing:
        alike[_key(row.parameters)].append(row)
        alike[_key(row.outcomes)].append(row)
    places, found = _places(sent_rows, repeated), []
    for sent in new:
        above, below = places[sent.row]
        for row in chain(*(alike.get(_key(part), [])[:COMPARED] for part in (sent.parameters, sent.outcomes))):
            in_place = above < row.id < below
            if came_together(row.id) or (in_place and not row.suggestion):
                differences = list(_differences(row, sent))
                if _is_edit(differences):
                    found.append((len(differences), not in_place, sent.row, row.id, differences))
    edits: dict[int, Edit] = {}
    rows, explained = set(), set()
    # Rows that were only filled in further come first, so that a replicate is not taken for their experiment.
    for _, _, place, number, differences in sorted(found, key=lambda one: one[:4]):
        if place not in rows and number not in explained:
            rows.add(place)
            explained.add(number)
            if differences:
                edits[place] = Edit(number, differences[0])
    # Where little else is the same, it is another sheet, which has a row in common with an earlier one.
    absent = sum(came_together(row.id) and row.id not in explained for row in missing)
    return edits if absent <= len(repeated) and len(edits) <= max(len(repeated), 2) else {}
