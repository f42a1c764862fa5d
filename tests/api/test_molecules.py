from tests.lab import PLANE, Lab, answer, refusal

SOLVENTS = {"water": "O", "methanol": "CO", "ethanol": "CCO", "toluene": "Cc1ccccc1", "brine": "O.[Na+].[Cl-]"}


def spec(smiles):
    solvent = {"name": "solvent", "type": "categorical", "values": list(SOLVENTS), "smiles": smiles}
    return PLANE | {"strategy": "qnehvi", "parameters": [*PLANE["parameters"], solvent]}


def test_a_structure_that_does_not_parse_is_refused_by_name(http):
    for text in ("c1ccccc", "toluene", "C(C)(C)(C)(C)C", "CCO ethanol", "C\u0441"):
        problem = refusal(http.post("/campaigns", json=spec(SOLVENTS | {"toluene": text})), 422)
        assert "'toluene' is not valid SMILES" in problem["detail"] and problem["field"].endswith("smiles.toluene")


def test_a_category_with_no_structure_is_refused_by_name(http):
    assert "no entry for 'methanol'" in refusal(http.post("/campaigns", json=spec({"water": "O"})), 422)["detail"]


def test_an_edit_cannot_bring_in_a_bad_structure(http):
    lab, solvent = Lab(http, **spec(SOLVENTS)), {"name": "solvent", "smiles": SOLVENTS | {"water": "H2O"}}
    assert "'water'" in refusal(http.patch(lab.path, json={"parameters": [solvent]}), 422)["detail"]
    assert lab.get()["parameters"][-1]["smiles"] == SOLVENTS


def test_the_model_takes_over_after_one_small_batch(http):
    lab, makers = Lab(http, **spec(SOLVENTS)), []
    for _ in range(2):
        batch = lab.suggest(4)
        names = [one["name"] for one in PLANE["objectives"]]
        lab.report(*({"experiment": one["id"], "outcomes": dict.fromkeys(names, one["id"])} for one in batch))
        makers.append({one["strategy"] for one in batch})
    assert makers == [{"sobol"}, {"qnehvi"}]


def test_a_spec_that_does_not_use_them_has_no_field_that_the_first_client_would_refuse(http):
    lab = Lab(http)
    for shown in (lab.get(), answer(http.get(f"{lab.path}/versions"))["versions"][0]["spec"]):
        assert "learn_from" not in shown and all("smiles" not in one for one in shown["parameters"])
