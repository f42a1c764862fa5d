"""Strike a cluster with random faults while 20 robots work on it, and check that nothing is lost.

    python -m benchmarks.faults [--faults 200] [--seed 1] [--logs FOLDER]

Runs with the default settings. Needs redis-server and PostgreSQL's programs. Exits with 1 if a check fails.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import print_table
from tests.faults.audit import breaches
from tests.faults.storm import fault_run

RESUME_SECONDS = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--logs", type=Path, help="keep the processes' logs in this new folder")
    options, start = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        outcome = fault_run((options.logs or Path(scratch)).resolve(), options.faults, options.seed)
    resumed = outcome.resume_seconds
    rows = {
        "Faults": f"{outcome.faults.total()} over {time.monotonic() - start:.0f} s",
        **dict(sorted(outcome.faults.items(), key=lambda row: row[0].lower())),
        "Batches given": outcome.batches,
        "Results acknowledged": outcome.results,
        "Of those, at risk from a restore": outcome.results_at_risk,
        "Late batches that the fence turned away": outcome.late_attempts,
        **{check: len(cases) for check, cases in outcome.findings.items()},
        "Until every robot had a batch again, median": f"{statistics.median(resumed):.1f} s",
        f"The same, worst (target: {RESUME_SECONDS} s)": f"{max(resumed):.1f} s",
    }
    print_table(["Measure", "Value"], rows.items())
    if found := breaches(outcome.findings):
        sys.exit(f"Failed: {found}")
    if max(resumed) > RESUME_SECONDS:
        sys.exit(f"Failed: work took over {RESUME_SECONDS} s to resume")


if __name__ == "__main__":
    main()
