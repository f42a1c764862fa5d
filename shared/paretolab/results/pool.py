"""Pool campaigns: the lab lists its candidates, and only those are suggested."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from paretolab import limits
from paretolab.errors import Conflict, Invalid
from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import CandidateRow
from paretolab.pareto import Bools, Floats
from paretolab.results.checking import Checker, require_not_archived
from paretolab.results.reports import Upload, record_rows
from paretolab.space.duplicates import same_recipe
from paretolab.wire import PoolReceipt, Recipe


def add_to_pool(ledger: Ledger, upload: Upload) -> PoolReceipt:
    """Add the recipes that are new to the pool, and store the rows that were measured as results."""
    if not (upload.rows or upload.faults):
        raise Invalid("holds no candidates; with no pool, suggestions would come from the whole space", field="body")
    checker, spec = Checker(ledger), ledger.spec
    names = [one.name for one in spec.parameters]
    listed: set[tuple[object, ...]] = set()
    labels: dict[str, Recipe] = {}
    for one in ledger.candidates.stream():
        recipe = checker.applicable(one.parameters)
        listed.add(tuple(map(recipe.get, names)))
        if one.external_id:
            labels[one.external_id] = recipe
    added: list[CandidateRow] = []
    measured, repeats = [], 0
    for sent in upload.sent_rows(checker):
        try:
            recipe = checker.whole(sent.parameters)
            # Its id says that a row is a known candidate, though a spreadsheet may have rounded it.
            known = labels.setdefault(sent.external_id, recipe) if sent.external_id else recipe
            if known is not recipe and not (
                known.keys() == recipe.keys() and same_recipe(spec, known, recipe, as_run=False)
            ):
                detail = "another candidate has this id"
                raise Conflict(detail, code="id_reused", field="external_id", given=sent.external_id)
        except (Invalid, Conflict) as error:
            upload.reject(sent.row, error)
            continue
        if (identity := tuple(map(known.get, names))) not in listed:
            listed.add(identity)
            number = ledger.campaign.pool_size + len(added) + 1
            added.append(CandidateRow(number, recipe, sent.metadata, sent.external_id))
        elif not sent.outcomes:
            repeats += 1
        if sent.outcomes or sent.state not in ("pending", "completed"):
            measured.append(replace(sent, parameters=recipe))
    size = ledger.campaign.pool_size + len(added)
    if size > limits.POOL_ROWS:
        detail = f"a pool holds at most {limits.POOL_ROWS:,} rows"
        raise Invalid(detail, code="pool_too_large", given=size, allowed=limits.POOL_ROWS)
    if repeats:
        upload.notices.append(f"{repeats} of the rows repeat a recipe of the pool, which holds each recipe once.")
    if outside := (~ledger.space.contains(ledger.space.values([one.parameters for one in added]))).sum():
        upload.notices.append(f"{outside} of the candidates break a bound or constraint, and will not be suggested.")
    receipt = record_rows(ledger, upload, checker, measured)
    ledger.candidates.add(added)
    ledger.update(pool_size=size)
    return PoolReceipt(**vars(receipt), added=len(added), pool_size=size)


def clear_pool(ledger: Ledger) -> None:
    require_not_archived(ledger)
    ledger.candidates.delete()
    ledger.update(pool_size=0)


def _nearest(pool: Floats, point: Floats, context: Bools) -> int:
    """The first row that equals the point, if there is one. A candidate with no context of its own fits any."""
    rows = np.arange(len(pool))
    for column, number in enumerate(point.tolist()):
        listed = pool[rows, column]
        distance = np.abs(listed - number)
        unknown = np.isnan(distance)
        distance[unknown] = np.where(context[column] | (np.isnan(listed[unknown]) == np.isnan(number)), 0, np.inf)
        rows = rows[distance == distance.min()]
    return int(rows[0])


def candidates_of(ledger: Ledger, recipes: Sequence[Recipe]) -> list[CandidateRow | None]:
    """The candidate that each suggested recipe is, if any."""
    if (pool := ledger.pool()) is None:
        return [None] * len(recipes)
    numbers = [_nearest(pool, point, ledger.space.context) + 1 for point in ledger.space.values(recipes)]
    found = {one.id: one for one in ledger.candidates.among("id", numbers)}
    return [
        found[number] if same_recipe(ledger.spec, found[number].parameters, recipe, as_run=False) else None
        for number, recipe in zip(numbers, recipes, strict=True)
    ]
