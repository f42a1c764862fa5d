"""The work of the read-only jobs: what the model predicts, what it has learned, and its own front."""

import math
from dataclasses import dataclass

from paretolab.fields import Reply
from paretolab.strategies.base import Analyst, Task
from paretolab.strategies.planner import estimates
from paretolab.wire import Ask, Estimate, Insights, OutcomeInsight, Prediction, Predictions, PredictRequest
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
        return Answer(_insights(analyst, task))
    if job.kind == "front":
        return Answer(model_front(analyst, task, situation.known.numbers[situation.known.teaching]))
    space = situation.space
    recipes = [situation.assumed | point for point in PredictRequest.model_validate(job.request).points]
    values = space.values(recipes)
    forecast, computed = analyst.forecast(task, values), space.computed(values)
    predictions = []
    for index, (recipe, modelled) in enumerate(zip(recipes, estimates(space.spec, forecast), strict=True)):
        exact = {name: Estimate(mean=one[index], sd=0) for name, one in computed.items() if math.isfinite(one[index])}
        predictions.append(Prediction(parameters=recipe, predicted=modelled | exact, success=forecast.success[index]))
    return Answer(Predictions(predictions=predictions))


def _insights(analyst: Analyst, task: Task) -> Insights:
    names = [parameter.name for parameter in task.history.spec.parameters]
    outcomes = {
        outcome: OutcomeInsight(
            importance=dict(zip(names, one.importance.tolist(), strict=True)),
            results=one.results,
            r2=one.r2,
            rmse=one.rmse,
        )
        for outcome, one in analyst.explain(task).items()
    }
    return Insights(outcomes=outcomes)
