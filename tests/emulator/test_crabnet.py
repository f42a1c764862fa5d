"""Published figures are from Baird, Parikh and Sparks' repository, sparks-baird/matsci-opt-benchmarks."""

import numpy as np
import pandas as pd
import pytest

from tests.emulator.calls import get, measure

OUTPUTS = ["mae", "rmse", "runtime", "model_size"]


def random_recipes(http, count):
    rng, columns = np.random.default_rng(0), {}
    for one in get(http, "crabnet/campaign")["parameters"]:
        if one["type"] == "integer":
            columns[one["name"]] = rng.integers(one["min"], one["max"] + 1, 5 * count)
        elif one["type"] == "continuous":
            columns[one["name"]] = rng.uniform(one["min"], one["max"], 5 * count)
        else:
            columns[one["name"]] = rng.choice(one["values"], 5 * count)
    return pd.DataFrame(columns).query("betas1 <= betas2 and emb_scaler + pos_scaler <= 1").head(count)


def runs(http, table, name="crabnet", **query):
    return pd.DataFrame(measure(http, name, table.to_dict("records"), **query), columns=OUTPUTS)


def test_the_space_is_the_published_one(http):
    campaign = get(http, "crabnet/campaign")
    assert len(campaign["parameters"]) == 24 and campaign["parameters"][-1]["target"] == 1
    assert campaign["constraints"] == ["betas1 <= betas2", "emb_scaler + pos_scaler <= 1"]
    assert "approximation" in get(http, "crabnet")["provenance"]


def test_size_is_exact_and_errors_rank_real_runs(http, data_dir):
    real = pd.read_csv(data_dir / "crabnet/rerun_v2/rerun_400.csv", dtype={"bias": str})
    ours = runs(http, real[random_recipes(http, 1).columns], noise=0)
    assert len(real) == 400 and (ours["model_size"] == real["model_size"]).all()
    sobol = real["block"] == "sobol"
    assert (ours[sobol].corrwith(real[sobol][OUTPUTS], method="spearman") > 0.8).all()


def test_medians_and_correlations_are_near_the_published_ones(http):
    ours = runs(http, random_recipes(http, 4000), seed=0)
    assert ours.median()[:3].tolist() == pytest.approx([0.48888, 0.97347, 118.56], rel=0.1)
    correlations = ours.corr(method="spearman")
    pairs = [("mae", "rmse"), ("mae", "runtime"), ("rmse", "runtime"), ("model_size", "runtime")]
    assert [correlations.loc[pair] for pair in pairs] == pytest.approx([0.97, -0.57, -0.61, 0.37], abs=0.15)


def test_a_cheap_run_is_worse_quicker_and_a_rough_guide(http):
    recipes = random_recipes(http, 1500).drop(columns="train_frac")
    cheap, full = runs(http, recipes.assign(train_frac=0.1), noise=0), runs(http, recipes, noise=0)
    assert cheap[["mae", "runtime"]].median().tolist() == pytest.approx([0.6779, 34.53], rel=0.1)
    assert full[["mae", "runtime"]].median().tolist() == pytest.approx([0.3954, 253.67], rel=0.1)
    assert cheap["mae"].corr(full["mae"], method="spearman") == pytest.approx(0.768, abs=0.05)


def test_repeats_scatter_as_published_unless_noise_is_0(http):
    recipes = random_recipes(http, 800)
    repeated = recipes.loc[recipes.index.repeat(4)]
    sds = runs(http, repeated, seed=0).groupby(repeated.index.to_numpy()).std()
    assert sds[["mae", "runtime"]].median().tolist() == pytest.approx([0.01008, 7.449], rel=0.15)
    assert sds["model_size"].max() == 0
    assert runs(http, recipes, noise=0, seed=1).equals(runs(http, recipes, noise=0, seed=2))


def test_pseudocrab_is_crabnet_on_scaled_inputs_that_total_one(http):
    numeric = get(http, "crabnet/campaign")["parameters"][:20]
    choices = {"bias": "True", "criterion": "RobustL1", "elem_prop": "magpie"}
    scaled = {one["name"]: 0 for one in numeric} | {"N": 1 / 3, "alpha": 1 / 2, "lr": 1 / 6} | choices
    plain = {one["name"]: one["min"] for one in numeric} | {"N": 4, "alpha": 0.5, "lr": 1e-4 + 5.9e-3 / 6} | choices
    assert measure(http, "pseudocrab", [scaled], noise=0) == pytest.approx(measure(http, "crabnet", [plain], noise=0))
    totals = pd.DataFrame(get(http, "pseudocrab/front")["parameters"]).iloc[:, :20].sum(axis=1)
    assert totals.tolist() == pytest.approx([1] * len(totals))
    assert "barely cover" in get(http, "pseudocrab")["provenance"]
