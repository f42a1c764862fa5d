"""The averaged model: categories, structures, descriptors, and when it gives way to a fit."""

import tracemalloc

import numpy as np
import pytest
import torch

from paretolab.models.averaged import AveragedModel, Mixture
from paretolab.models.product_kernel import Inputs, ProductKernel
from paretolab.models.training import TrainingSet
from paretolab.strategies import qnehvi
from paretolab.strategies.gpu import Engine
from tests.strategies.qnehvi.lab import CPU, Lab, bowls, goals, inputs, uniform

ANALYST = Engine(1)
CHAINS = [f"{'C' * length}{end}" for length in range(1, 16) for end in ("O", "N", "Cl", "C(=O)O")]


def category(name, count, **more):
    return {"name": name, "type": "categorical", "values": [str(one) for one in range(count)], **more}


def by_name(entries):
    return {str(index): one for index, one in enumerate(entries)}


def error_on_unseen(parameter, y, seen=20):
    """For categories that were never run, over the spread of the outcome."""
    x = np.random.default_rng(0).permutation(len(y))[:, None]
    lab = Lab([parameter], goals(1)).tell(x[:seen].astype(float), y[x[:seen, 0]])
    forecast = ANALYST.forecast(lab.task(), x[seen:].astype(float))
    errors = forecast.mean["y0"] - y[x[seen:, 0]]
    return np.sqrt(np.mean(errors**2)) / y.std(), np.mean(np.abs(errors) < 1.96 * forecast.sd["y0"])


def test_the_kernel_is_a_covariance_with_the_variance_that_it_states():
    smiles = category("c", len(CHAINS), smiles=by_name(CHAINS))
    described = category("d", 9, descriptors=by_name(uniform(9, 2).tolist()))
    lab, rng = Lab([*inputs(2), category("b", 3), smiles, described], goals(1)), np.random.default_rng(0)
    model = Inputs(TrainingSet(lab.task().observations, lab.settings, rng, CPU))
    kernel = ProductKernel(model, torch.tensor(rng.normal(size=(20, len(model.mean)))))
    points = kernel.points(model(np.hstack([uniform(50, 2), rng.integers([3, 60, 9], size=(50, 3))])))
    covariance = kernel.covariance(points, points)
    torch.testing.assert_close(covariance, covariance.mT)
    torch.testing.assert_close(covariance.diagonal(dim1=1, dim2=2), kernel.variance(points)[:, 0])
    assert torch.linalg.eigvalsh(covariance).min() > -1e-9


def test_the_chains_find_the_posterior_that_importance_sampling_does():
    x = uniform(12, 1)
    lab = (
        Lab(inputs(1), goals(1))
        .tell(x, np.sin(9 * x))
        .tuned(chains=512, samples=512, cold_chain_steps=300, lost_chain=np.inf)
    )
    training = TrainingSet(lab.task().observations, lab.settings, np.random.default_rng(0), CPU)
    posterior, model = AveragedModel().fit(training, {}), Inputs(training)
    sampled = np.array(next(iter(posterior.state.values()))["y0"][2])

    z = torch.tensor(np.random.default_rng(1).normal(size=(40_000, len(model.mean))))
    kernel, y = ProductKernel(model, z), torch.tensor(posterior.transforms["y0"].forward(lab.outcomes[:, 0]))
    points = kernel.points(model(x))
    normal = torch.distributions.MultivariateNormal(
        0 * y, kernel.covariance(points, points) + kernel.noise * torch.eye(12)
    )
    expected = (normal.log_prob(y).softmax(0) @ z).numpy()
    assert np.abs(expected).max() > 0.8
    assert sampled.mean(axis=0) == pytest.approx(expected, abs=0.2)


def test_a_pair_of_categories_that_was_never_run_is_forecast_from_their_main_effects():
    effects, pairs = np.random.default_rng(0).normal(size=(2, 8)), np.indices((8, 8)).reshape(2, -1).T
    x = np.random.default_rng(1).permutation(pairs)
    y = effects[0, x[:, 0]] + effects[1, x[:, 1]]
    lab = Lab([category("a", 8), category("b", 8)], goals(1)).tell(x[:32].astype(float), y[:32])
    assert np.std(ANALYST.forecast(lab.task(), x[32:].astype(float)).mean["y0"] - y[32:]) < 0.4 * y.std()


def test_structures_forecast_molecules_that_were_never_run():
    y = np.array([one.count("C") + 4.0 * one.endswith("O") for one in CHAINS])
    assert error_on_unseen(category("c", len(y), smiles=by_name(CHAINS)), y)[0] < 0.4
    assert error_on_unseen(category("c", len(y)), y)[0] > 0.9


def test_structures_that_explain_nothing_do_not_make_the_model_sure_of_itself():
    y = np.random.default_rng(2).normal(size=len(CHAINS))
    error, covered = error_on_unseen(category("c", len(y), smiles=by_name(CHAINS)), y, seen=30)
    assert error < 1.3 and covered > 0.8


def test_a_table_of_4096_descriptors_informs_the_model():
    hidden = uniform(60, 2)
    table = np.sin(hidden @ np.random.default_rng(1).normal(size=(2, 4096)) + 6 * uniform(1, 4096))
    assert error_on_unseen(category("c", 60, descriptors=by_name(table.tolist())), hidden @ [1, 2])[0] < 0.3


@pytest.mark.parametrize(("rows", "noise", "averaged"), [(6, 0, True), (40, 0, False), (40, 1, True), (200, 1, False)])
def test_hyperparameters_are_fitted_once_the_results_fix_them(rows, noise, averaged):
    x = uniform(rows, 3)
    lab = Lab(inputs(3), goals(2)).tell(x, bowls(x) + noise * np.random.default_rng(1).normal(size=(rows, 2)))
    assert isinstance(qnehvi.fit(lab.task(), CPU, np.random.default_rng(0))[1], Mixture) == averaged


@pytest.mark.parametrize("damage", ["text", [5, None, [[0.0]]], [5, [0, -1], [[1e300] * 9] * 8], [None] * 3])
def test_damaged_chains_are_drawn_again(damage):
    x = uniform(5, 2)
    lab = Lab(inputs(2), goals(2)).tell(x, bowls(x))
    lab.ask(2)
    lab.state = {key: dict.fromkeys(saved, damage) for key, saved in lab.state.items()}
    assert lab.space.contains(lab.ask(2)).all()


@pytest.mark.parametrize(("parameters", "values"), [(4, 8000), (150, 2500)])
def test_memory_grows_with_the_categories_in_use_and_not_with_those_declared(parameters, values):
    lab = Lab([category(f"c{index}", values) for index in range(parameters)], goals(1))
    lab.tell(np.floor(values * uniform(50, parameters)), uniform(50, 1))
    tracemalloc.start()
    try:
        lab.ask(6)
        # One column for each declared category would take 100 MB and 1.2 GB for the first 384 candidates alone.
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()
