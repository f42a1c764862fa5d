"""A flow reactor with five samples in flight. Results come back one by one, and out of order.

Each result frees a slot, and the next suggestion takes the four samples that are still on their way into account.
Start `paretolab serve`, then run: python examples/flow_reactor.py [SAMPLES]
"""

import math
import random
import sys

from paretolab import Client

IN_FLIGHT = 5

CAMPAIGN = {
    "seed": 1,
    "parameters": [
        {"name": "residence", "min": 0.5, "max": 10, "log": True, "unit": "min"},
        {"name": "temperature", "min": 30, "max": 120, "step": 1, "unit": "°C"},
        {"name": "equivalents", "min": 1, "max": 3, "step": 0.05},
    ],
    "objectives": [
        {"name": "yield", "goal": "max", "unit": "%", "valid": [0, 100]},
        {"name": "throughput", "goal": "max", "unit": "g/h"},
    ],
    "outcome_constraints": [{"name": "impurity", "max": 10, "unit": "%"}],
}


def analyse(sample, chance):
    """Made-up kinetics. Put your HPLC here."""
    if chance.random() < 0.1:
        return {"status": "error"}  # A bubble in the detector says nothing about the recipe.
    rate = 0.1 * sample["equivalents"] * math.exp((sample["temperature"] - 60) / 30)
    converted = 100 * (1 - math.exp(-rate * sample["residence"]))
    impurity = converted * min(0.5, 0.002 * math.exp((sample["temperature"] - 60) / 15) * sample["residence"])
    product = converted - impurity
    return {"yield": product, "throughput": 0.3 * product / sample["residence"], "impurity": impurity}


def main(samples):
    chance = random.Random(1)
    with Client() as client:
        campaign = client.create(CAMPAIGN)
        clock, started, in_flight = 0.0, 0, []
        while started < samples or in_flight:
            if free := min(IN_FLIGHT - len(in_flight), samples - started):
                in_flight += [(clock + sample["residence"], sample) for sample in campaign.suggest(free)]
                started += free
            in_flight.sort(key=lambda flight: flight[0])
            clock, sample = in_flight.pop(0)
            [stored] = campaign.ingest(sample | analyse(sample, chance)).results
            print(f"{clock:5.1f} min: sample {stored.experiment} {stored.status}, {len(in_flight)} in flight")
        print(f"The front of campaign {campaign.id}:")
        for best in sorted(campaign.front().experiments, key=lambda one: one.outcomes["yield"]):
            print(f"yield {best.outcomes['yield']:.1f}% at {best.outcomes['throughput']:.1f} g/h: {best.parameters}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 30)
