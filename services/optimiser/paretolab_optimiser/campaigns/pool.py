"""Pool campaigns: the lab lists its candidates, and only those are suggested."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from paretolab import limits
from paretolab.errors import Conflict, Invalid
from paretolab.pareto import Floats
from paretolab.spec import Spec
from paretolab.wire import PoolReceipt, Recipe
from paretolab_optimiser.campaigns.checking import Checker, applies, require_not_archived
from paretolab_optimiser.campaigns.digests import recipe_digest
from paretolab_optimiser.campaigns.likeness import same_recipe
from paretolab_optimiser.campaigns.results import Upload, record_claims
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import CandidateRow
from paretolab_optimiser.store.table import CHUNK


def _digest(spec: Spec, recipe: Recipe) -> str:
    """Without the contexts, since a candidate that has none of its own is run under those of its batch."""
    chosen = (one for one in spec.parameters if one.name in recipe and not one.context and applies(one, recipe))
    return recipe_digest({one.name: recipe[one.name] for one in chosen})


def add_to_pool(ledger: Ledger, upload: Upload) -> PoolReceipt:
    """Add the recipes that are new to the pool, and store the rows that were measured as results."""
    checker, spec = Checker(ledger), ledger.spec
    contexts = [one.name for one in spec.parameters if one.context]
    known = [((one.digest, *map(one.parameters.get, contexts)), one.external_id) for one in ledger.candidates.stream()]
    identities, labels = {identity for identity, _ in known}, {label: identity for identity, label in known if label}
    added: list[CandidateRow] = []
    measured, repeats = [], 0
    for claim in upload.claims(checker):
        try:
            recipe = checker.whole(claim.parameters)
            digest = _digest(spec, recipe)
            identity = (digest, *map(recipe.get, contexts))
            if claim.external_id and labels.setdefault(claim.external_id, identity) != identity:
                detail = "another candidate has this id"
                raise Conflict(detail, code="id_reused", field="external_id", given=claim.external_id)
        except (Invalid, Conflict) as error:
            upload.reject(claim.row, error)
            continue
        if identity not in identities:
            identities.add(identity)
            number = ledger.campaign.pool_size + len(added) + 1
            added.append(CandidateRow(number, digest, recipe, claim.metadata, claim.external_id))
        elif not claim.outcomes:
            repeats += 1
        if claim.outcomes or claim.state not in ("pending", "completed"):
            measured.append(replace(claim, parameters=recipe))
    size = ledger.campaign.pool_size + len(added)
    if size > limits.POOL_ROWS:
        detail = f"a pool holds at most {limits.POOL_ROWS:,} rows"
        raise Invalid(detail, code="pool_too_large", given=size, allowed=limits.POOL_ROWS)
    if repeats:
        upload.notices.append(f"{repeats} of the rows repeat a recipe of the pool, which holds each recipe once.")
    if outside := (~ledger.space.contains(ledger.space.values([one.parameters for one in added]))).sum():
        upload.notices.append(f"{outside} of the candidates break a bound or constraint, and will not be suggested.")
    receipt = record_claims(ledger, upload, checker, measured)
    ledger.candidates.add(added)
    ledger.update(pool_size=size)
    return PoolReceipt(**vars(receipt), added=len(added), pool_size=size)


def renew_digests(ledger: Ledger) -> None:
    """For after an edit that changes which parameters are contexts, or when they apply."""
    ledger.candidates.save(
        [replace(one, digest=_digest(ledger.spec, one.parameters)) for one in ledger.candidates.where()]
    )


def clear_pool(ledger: Ledger) -> None:
    require_not_archived(ledger)
    ledger.candidates.delete()
    ledger.update(pool_size=0)


def pool_values(ledger: Ledger) -> Floats | None:
    if not ledger.campaign.pool_size:
        return None
    recipes = ledger.candidates.column("parameters")
    return np.vstack([ledger.space.values(chunk) for chunk in iter(lambda: list(islice(recipes, CHUNK)), [])])


def candidates_of(ledger: Ledger, recipes: Sequence[Recipe]) -> list[CandidateRow | None]:
    if not ledger.campaign.pool_size:
        return [None] * len(recipes)
    digests = [_digest(ledger.spec, recipe) for recipe in recipes]
    found: dict[str, list[CandidateRow]] = defaultdict(list)
    for candidate in ledger.candidates.among("digest", set(digests)):
        found[candidate.digest].append(candidate)
    return [
        next((one for one in found[digest] if same_recipe(ledger.spec, one.parameters, recipe, as_run=False)), None)
        for digest, recipe in zip(digests, recipes, strict=True)
    ]
