"""What the model expects of given recipes."""

import math

from paretolab.analysis.forecasts import Forecast
from paretolab.campaign.learning import is_taught
from paretolab.errors import Conflict
from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import MEASURED
from paretolab.results.checking import Checker
from paretolab.space import Space
from paretolab.wire import Estimate, Prediction, Recipe


def checked_points(ledger: Ledger, points: list[Recipe]) -> list[Recipe]:
    """The recipes of a question to the model. Raises where there is no model to ask."""
    if ledger.counts().keys().isdisjoint(MEASURED) and not is_taught(ledger):
        raise Conflict("there is no model before the first result", code="no_results")
    checker = Checker(ledger)
    return [checker.whole(checker.parameters(point)) for point in points]


def predictions(space: Space, recipes: list[Recipe], forecast: Forecast) -> list[Prediction]:
    """The objectives that are computed are exact."""
    computed = space.computed(space.values(recipes))

    def at(index: int, recipe: Recipe) -> Prediction:
        exact = {name: Estimate(mean=one[index], sd=0) for name, one in computed.items() if math.isfinite(one[index])}
        predicted = forecast.estimates(index) | exact
        return Prediction(parameters=recipe, predicted=predicted, success=forecast.success[index])

    return [at(index, recipe) for index, recipe in enumerate(recipes)]
