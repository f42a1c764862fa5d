import pytest
import torch


@pytest.fixture(autouse=True, scope="session")
def one_thread():
    """Small tensors only lose by threads, all the more beside other tests."""
    torch.set_num_threads(1)
