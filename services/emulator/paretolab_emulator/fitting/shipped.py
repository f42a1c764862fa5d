"""The recipes of the instruments that ship with the package, from a folder of public tables."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from paretolab.pareto import Floats
from paretolab.sheets import SheetOptions
from paretolab.spec import Spec
from paretolab_emulator.fitting import crabnet
from paretolab_emulator.fitting.fit import Plan, fit
from paretolab_emulator.fitting.outcome import accuracy
from paretolab_emulator.fitting.region import OpenRegion
from paretolab_emulator.fitting.regressors import smoothed_forest
from paretolab_emulator.fitting.table import Table, read_table
from paretolab_emulator.instruments.stored import Fitted
lazy from paretolab_emulator.fitting.networks import ensemble

LOW_ET_AL = "Low et al., 'Mapping Pareto fronts for efficient multi-objective materials discovery'"


def _number(name: str, low: float, high: float, unit: str | None = None) -> dict[str, Any]:
    return {"name": name, "type": "continuous", "min": low, "max": high, "unit": unit}


def _most(name: str, threshold: float, unit: str | None = None, **more: object) -> dict[str, Any]:
    return {"name": name, "goal": "max", "threshold": threshold, "unit": unit, **more}


def _read(path: Path, spec: Spec, columns: Mapping[str, str], open_region: OpenRegion) -> Table:
    return read_table(path, spec, open_region, SheetOptions(columns=dict(columns)))


def _beside_authors(fitted: Fitted, table: Table, folder: Path, width: int) -> Fitted:
    """Add the distance at each point that the authors' campaigns tried, which they scale by the table's ranges."""

    def in_lab_units(unit: Floats, rows: Floats) -> Floats:
        lab: Floats = rows.min(axis=0) + unit * np.ptp(rows, axis=0)
        return lab

    runs = np.vstack([np.loadtxt(path).reshape(-1, width) for path in sorted(folder.glob("*_train_*.csv"))])
    ours = fitted.model(fitted.spec, in_lab_units(runs[:, : table.values.shape[1]], table.values))
    theirs = in_lab_units(runs[:, -ours.shape[1] :], table.readings)
    distance = {one.name: accuracy(theirs[:, n], ours[:, n]) for n, one in enumerate(fitted.spec.measured)}
    return replace(fitted, card=fitted.card.model_copy(update={"authors_surrogate": distance}))


def thin_film(data: Path, open_region: OpenRegion) -> Fitted:
    parameters = [
        _number("fuel_ratio", 0.04, 2.32),
        _number("acac", 0, 1),
        _number("concentration", 0.0058, 0.012, "g/mL"),
        _number("temperature", 187.7, 278.2, "°C"),
    ]
    objectives = [{"name": "temperature", "goal": "min", "threshold": 280, "unit": "°C"}]
    spec = Spec.model_validate(
        {"parameters": parameters, "objectives": [*objectives, _most("conductivity", 6.3, "S/m")]}
    )
    columns = {
        "x0: fuel to oxidizer ratio": "fuel_ratio",
        "x1: acac amount": "acac",
        "x2: total concentration": "concentration",
        "x3: temperature": "temperature",
        "Conductivity - mean": "conductivity",
    }
    table = _read(data / "thin_film/thinfilm_dataset.csv", spec, columns, open_region)
    source = (
        "Measured by MacLeod et al., 'A self-driving laboratory advances the Pareto front for material properties', "
        f"Nat. Commun. 13, 995 (2022), in the copy used by {LOW_ET_AL}, which holds no failed films."
    )
    methods = {"a Gaussian process that smooths a random forest": smoothed_forest}
    plan = Plan("thin-film", "Palladium films by combustion synthesis", source, spec, methods, noisy=False)
    return _beside_authors(fit(plan, table, open_region), table, data / "thin_film/authors_surrogate", width=6)


def concrete_slump(data: Path, open_region: OpenRegion) -> Fitted:
    ingredients = {
        "Cement": ("cement", 137, 374),
        "Slag": ("slag", 0, 193),
        "Fly ash": ("fly_ash", 0, 260),
        "Water": ("water", 160, 240),
        "SP": ("superplasticiser", 4.4, 19),
        "Coarse Aggr.": ("coarse_aggregate", 708, 1049.9),
        "Fine Aggr.": ("fine_aggregate", 640.6, 902),
    }
    spec = Spec.model_validate(
        {
            "parameters": [_number(*ingredient, "kg/m³") for ingredient in ingredients.values()],
            "objectives": [_most("slump", 0, "cm"), _most("strength", 17.19, "MPa")],
        }
    )
    columns = {header: name for header, (name, _, _) in ingredients.items()}
    columns |= {"SLUMP(cm)": "slump", "Compressive Strength (28-day)(Mpa)": "strength"}
    table = _read(data / "concrete_slump/slump_test.data", spec, columns, open_region)
    source = (
        f"Measured by Yeh, Cem. Concr. Compos. 29, 474 (2007), and modelled as by {LOW_ET_AL}. Real mixes fill a thin "
        "slice of the box that is searched, so most of the front is extrapolated, and slump can fall below 0."
    )
    methods = {"an ensemble of ten networks": ensemble}
    plan = Plan("concrete-slump", "Concrete: slump against strength", source, spec, methods, noisy=False)
    return _beside_authors(fit(plan, table, open_region), table, data / "concrete_slump/authors_surrogate", width=9)


def printing_3d(data: Path, open_region: OpenRegion) -> Fitted:
    spec = Spec.model_validate(
        {
            "parameters": [_number(part, 0, 50 if part == "C" else 100, "wt%") for part in "ABCDEF"],
            "constraints": ["A + B + C + D + E + F == 100"],
            "objectives": [_most("strength", 136), _most("modulus", 0.04), _most("toughness", 22_000)],
        }
    )
    columns = {
        "Compression Strength (MPa)": "strength",
        "Compression Modulus (MPa)": "modulus",
        "Toughness (GPa)": "toughness",
    }
    table = _read(data / "printing_3d/3d_dataset.csv", spec, columns, open_region)
    source = (
        "Measured by Erps et al., 'Accelerated discovery of 3D printing materials using data-driven multiobjective "
        "optimization', Sci. Adv. 7, eabf7435 (2021). The outcomes are the table's numbers: its units look wrong."
    )
    return fit(Plan("printing-3d", "A six-part resin for 3D printing", source, spec, noisy=False), table, open_region)


def suzuki(data: Path, open_region: OpenRegion) -> Fitted:
    catalysts = [*(f"P1-L{n}" for n in range(1, 8)), "P2-L1"]
    parameters = [
        {"name": "catalyst", "type": "categorical", "values": catalysts},
        _number("t_res", 60, 600, "s"),
        _number("temperature", 30, 110, "°C"),
        _number("catalyst_loading", 0.5, 2.5, "mol%"),
    ]
    # Turnover is yield over loading, so it cannot pass 100 / 0.5.
    objectives = [_most("ton", 0, valid=(0, 200)), _most("yld", 0, "%", valid=(0, 100))]
    spec = Spec.model_validate({"parameters": parameters, "objectives": objectives})
    table = _read(data / "reizman_suzuki/reizman_suzuki_case_1.csv", spec, {}, open_region)
    source = (
        "Measured by Reizman, Wang, Buchwald and Jensen, React. Chem. Eng. 1, 658 (2016), case 1, "
        "in the copy kept by the Summit project."
    )
    plan = Plan("suzuki", "A Suzuki-Miyaura coupling in flow: turnover against yield", source, spec, noisy=False)
    return fit(plan, table, open_region)


RECIPES: dict[str, Callable[[Path, OpenRegion], Fitted]] = {
    "thin-film": thin_film,
    "concrete-slump": concrete_slump,
    "printing-3d": printing_3d,
    "suzuki": suzuki,
    "crabnet": crabnet.benchmark,
    "pseudocrab": crabnet.formulation,
}
