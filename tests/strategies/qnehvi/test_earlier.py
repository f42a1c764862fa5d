"""What the model takes from earlier campaigns."""

from dataclasses import replace

import numpy as np
import pytest

from paretolab.engine_settings import DEFAULTS
from paretolab.models.training import TrainingSet
from paretolab.observations import Observations
from paretolab.strategies.gpu import Engine
from tests.strategies.qnehvi.lab import CPU, Lab, goals, inputs, uniform

ANALYST = Engine(1)
OWN, UNSEEN = uniform(10, 3, seed=1), uniform(200, 3, seed=2)


def truth(x):
    return np.sin(7 * x[:, :1]) + np.cos(5 * x[:, 1:2]) * x[:, 2:]


def task(own=OWN, rows=100, **earlier):
    """Each earlier campaign is a function of the recipes."""
    lab, x = Lab(inputs(3), goals(1)).tell(own, truth(own)), uniform(rows, 3)
    given = lab.task()
    known = {name: Observations.of_table(lab.space, x, measure(x)) for name, measure in earlier.items()}
    return replace(given, observations=replace(given.observations, earlier=known))


def error(given):
    return np.std(ANALYST.forecast(given, UNSEEN).mean["y0"] - truth(UNSEEN)[:, 0])


def unrelated(x):
    return np.sin(6 * x[:, 2:] + 4 * x[:, 1:2])


def noise(x):
    return uniform(len(x), 1, seed=3)


@pytest.mark.parametrize("rows", [100, 5000])
def test_a_like_campaign_teaches_whatever_its_offset_and_scale(rows):
    assert error(task(rows=rows, old=lambda x: 40 + 1.5 * truth(x))) < 0.5 * error(task())


@pytest.mark.parametrize("useless", [unrelated, noise])
def test_a_campaign_that_is_no_help_does_little_harm(useless):
    own = uniform(24, 3, seed=1)
    assert error(task(own, old=useless)) < 1.25 * error(task(own))


def test_insights_tell_a_like_campaign_from_the_others():
    given = task(uniform(24, 3, seed=1), rows=60, like=truth, other=unrelated, noise=noise)
    likeness = ANALYST.explain(given).outcomes["y0"].likeness
    assert likeness["like"] > 0.85 and max(likeness["other"], likeness["noise"]) < 0.5


def test_before_any_result_forecasts_follow_an_earlier_campaign_but_are_not_sure_of_it():
    forecast = ANALYST.forecast(task(OWN[:0], old=truth), UNSEEN)
    assert np.corrcoef(forecast.mean["y0"], truth(UNSEEN)[:, 0])[0, 1] > 0.9
    assert forecast.sd["y0"].min() > 0.5 * truth(UNSEEN).std()


def test_the_best_of_many_earlier_results_are_kept_even_where_they_lack_a_parameter():
    given = task(rows=5000, old=truth)
    old = given.observations.earlier["old"]
    lacking = {"old": replace(old, values=np.where([True, True, False], old.values, np.nan))}
    training = TrainingSet(replace(given.observations, earlier=lacking), DEFAULTS, np.random.default_rng(0), CPU)
    assert set(np.sort(old.readings["y0"])[:50]) <= set(training.earlier["old"]["y0"].y)
