"""The work of the read-only jobs: what the model predicts, what it has learned, and its own front."""

import math
from dataclasses import dataclass

from paretolab.fields import Reply
from paretolab.strategies.base import Analyst, Task
from paretolab.wire import Ask, Estimate, Prediction, Predictions, PredictRequest
from paretolab_optimiser.campaigns.batches import Situation
from paretolab_optimiser.campaigns.front import Winners, model_front
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import JobRow


@dataclass(frozen=True)
class Answer:
    reply: Reply | Winners

    def finish(self, ledger: Ledger, job: JobRow) -> None:
        reply = self.reply.show(ledger) if isinstance(self.reply, Winners) else self.reply
        lifecycle.end(ledger, job, "ready", result=reply.model_dump_json())


def analyse(analyst: Analyst, situation: Situation, job: JobRow) -> Answer:
    task = Task(situation.history, situation.pending(Ask()), situation.seed, situation.states.get("qnehvi", {}))
    if job.kind == "insights":
        return Answer(analyst.explain(task))
    if job.kind == "front":
        return Answer(model_front(analyst, task, situation.known.numbers[situation.known.teaching]))
    space = situation.space
    recipes = [situation.assumed | point for point in PredictRequest.model_validate(job.request).points]
    values = space.values(recipes)
    forecast, computed = analyst.forecast(task, values), space.computed(values)
    predictions = []
    for index, recipe in enumerate(recipes):
        exact = {name: Estimate(mean=one[index], sd=0) for name, one in computed.items() if math.isfinite(one[index])}
        predictions.append(
            Prediction(parameters=recipe, predicted=forecast.estimates(index) | exact, success=forecast.success[index])
        )
    return Answer(Predictions(predictions=predictions))
