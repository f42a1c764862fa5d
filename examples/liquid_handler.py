"""A liquid handler that fills 96-well plates, with a plate reader behind it.

Each well holds 200 µL of at most three of five stocks, pipetted in steps of 5 µL, and a plate has one temperature.
Start `paretolab serve`, then run: python examples/liquid_handler.py [PLATES]
"""

import math
import random
import sys

from paretolab import Client

PRICES = {"silver": 9.0, "citrate": 1.0, "ascorbate": 2.0, "polymer": 4.0, "water": 0.0}
WELLS = [f"{row}{column}" for row in "ABCDEFGH" for column in range(1, 13)]

CAMPAIGN = {
    "name": "nanoparticle-plates",
    "seed": 1,
    "parameters": [
        # The pipette cannot dispense less than 10 µL, but it can leave a stock out.
        *({"name": stock, "min": 10, "max": 200, "step": 5, "allow_zero": True, "unit": "µL"} for stock in PRICES),
        {"name": "temperature", "type": "discrete", "values": [30, 50, 70], "unit": "°C", "per_batch": True},
    ],
    "constraints": [f"{' + '.join(PRICES)} == 200", f"nonzero({', '.join(PRICES)}) <= 3"],
    "objectives": [
        {"name": "absorbance", "goal": "max"},
        {"name": "cost", "goal": "min", "formula": " + ".join(f"{price} * {stock}" for stock, price in PRICES.items())},
    ],
}


def run_well(well, noise):
    """Made-up chemistry. Put your robot and your reader here."""
    if well["silver"] > 150:
        return {"status": "infeasible"}  # It precipitates, and the optimiser learns to keep away.
    reducer = well["ascorbate"] + well["citrate"] * well["temperature"] / 100
    absorbance = math.sqrt(well["silver"] * reducer) / 60 * (1 + well["polymer"] / 100)
    return {"absorbance": absorbance + noise.gauss(0, 0.01)}


def main(plates):
    with Client() as client:
        campaign = client.create(CAMPAIGN)
        for plate in range(1, plates + 1):
            # After a crash, run the script again: the key gives the same plate, with each well's present status.
            wells = campaign.suggest(len(WELLS), key=f"plate-{plate}")
            noise = random.Random(plate)
            done = [
                {"experiment": well["experiment"], "plate": plate, "well": place, **run_well(well, noise)}
                for place, well in zip(WELLS, wells, strict=False)
                if well["status"] == "pending"
            ]
            if done:
                campaign.ingest(done)
            print(f"plate {plate} at {wells[0]['temperature']} °C: {len(done)} wells run")
        for best in sorted(campaign.front().experiments, key=lambda one: one.outcomes["cost"]):
            where = f"plate {best.metadata['plate']} {best.metadata['well']}"
            print(f"{where}: absorbance {best.outcomes['absorbance']:.2f} for a cost of {best.outcomes['cost']:.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4)
