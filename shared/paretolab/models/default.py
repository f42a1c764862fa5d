"""The one default model: averaged while the results leave much open, and fitted once they do not."""

from collections.abc import Mapping

from paretolab.models.averaged import AveragedModel, state_key
from paretolab.models.base import Posterior
from paretolab.models.fitted import FittedModel
from paretolab.models.training import TrainingSet


class DefaultModel:
    def fit(self, training: TrainingSet, state: Mapping[str, object]) -> Posterior:
        settings, space = training.settings, training.space
        recipes = max(len(one.y) for one in training.outcomes.values())
        # Only the averaged model's kernel knows molecules and earlier campaigns, and takes any number of categories.
        if training.earlier or any(one.smiles for one in space.spec.parameters) or _is_wide(training):
            return AveragedModel().fit(training, state)
        if recipes > settings.few_results:
            return FittedModel().fit(training, state)
        if recipes < settings.results_per_input * (len(space.axes) + 1):
            return AveragedModel().fit(training, state)
        # Whichever served last time is tried first, so that few batches pay for both.
        averaged = AveragedModel().fit(training, state) if state_key(training) in state else None
        if averaged and averaged.evidence < settings.promising_evidence:
            return averaged
        fitted = FittedModel().fit(training, state)
        if fitted.evidence >= settings.smooth_evidence:
            return fitted
        averaged = averaged or AveragedModel().fit(training, state)
        averaged.state |= fitted.state
        return averaged


def _is_wide(training: TrainingSet) -> bool:
    return len(training.encoding.owner) > training.settings.fitted_features
