import pandas as pd
import pytest

from paretolab import Client

FLOWS = ["Qtsc", "Qag", "Qpva", "Qseed", "Qaa"]
# The file, its parameters, and its outcomes.
TABLES = [
    (
        "thin_film/thinfilm_dataset.csv",
        ["x0: fuel to oxidizer ratio", "x1: acac amount", "x2: total concentration", "x3: temperature"],
        ["Conductivity - mean"],
    ),
    (
        "concrete_slump/slump_test.data",
        ["Cement", "Slag", "Fly ash", "Water", "SP", "Coarse Aggr.", "Fine Aggr."],
        ["SLUMP(cm)", "Compressive Strength (28-day)(Mpa)"],
    ),
    (
        "printing_3d/3d_dataset.csv",
        [f"{letter} (wt%)" for letter in "ABCDEF"],
        ["Compression Strength (MPa)", "Compression Modulus (MPa)", "Toughness (GPa)"],
    ),
    (
        "reizman_suzuki/reizman_suzuki_case_1.csv",
        ["catalyst", "t_res", "temperature", "catalyst_loading"],
        ["ton", "yld"],
    ),
    (
        "edbo_plus/experiments_yield_and_cost.csv",
        ["base", "ligand", "solvent", "concentration", "temperature"],
        ["yield", "cost"],
    ),
    ("agnp/Results_Algo1_Run15.csv", FLOWS, ["y1", "y2", "y3"]),
    ("agnp/Results_Algo2_Run15.csv", FLOWS, ["y1", "y2", "y3"]),
]


def parameter(column):
    if pd.api.types.is_numeric_dtype(column):
        return {"name": column.name, "min": column.min(), "max": column.max()}
    return {"name": column.name, "type": "categorical", "values": sorted(set(column))}


@pytest.mark.parametrize(("file", "parameters", "outcomes"), TABLES, ids=[table[0] for table in TABLES])
def test_a_public_table_imports_unedited_and_its_next_batch_is_valid(server, data_dir, file, parameters, outcomes):
    table = pd.read_csv(data_dir / file, skiprows=[1] if "suzuki" in file else [])
    spec = {
        "parameters": [parameter(table[name]) for name in parameters],
        "objectives": [{"name": name, "goal": "max"} for name in outcomes],
    }
    with Client(server.url) as client:
        campaign = client.create(spec, strategy="unsga3", seed=1)
        campaign.report_sheet(data_dir / file)
        stored = [one.parameters | one.outcomes for one in campaign.experiments()]
        batch = campaign.suggest(4)
    rows = table[parameters + outcomes].to_dict("records")
    assert stored == [{name: value for name, value in row.items() if pd.notna(value)} for row in rows]
    assert len(batch) == 4
    for row in batch:
        for one in spec["parameters"]:
            assert (
                row[one["name"]] in one["values"] if "values" in one else one["min"] <= row[one["name"]] <= one["max"]
            )
