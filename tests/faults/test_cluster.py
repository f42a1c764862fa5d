from tests.faults.audit import breaches
from tests.faults.storm import fault_run


def test_a_cluster_loses_nothing_and_hands_out_nothing_twice_under_random_faults(tmp_path):
    outcome = fault_run(tmp_path, faults=20, seed=29, lease_seconds=3)
    assert breaches(outcome.findings) == {}
    assert len(+outcome.faults) == 11, "every kind of fault struck"
    assert outcome.results == 3 * outcome.batches > 0
