"""The strategies that need torch. Large jobs run on CUDA where there is a card, and all others on the CPU."""

import torch

from paretolab.space import Batch
from paretolab.strategies import qnehvi
from paretolab.strategies.base import Analyst, Proposal, Strategy, Task
lazy from paretolab.strategies import botorch_baseline

LARGE = 2**20
"""The numbers in the models' covariance matrices from which `qnehvi` uses a card.

Its search is many short steps, each waiting for the last, so a small job would spend its time launching kernels.
"""


class Engine:
    def __init__(self, threads: int) -> None:
        torch.set_num_threads(threads)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.strategies: dict[str, Strategy] = {"qnehvi": self._qnehvi, "qnehvi-botorch": self._botorch}
        self.analyst: Analyst = qnehvi.ModelAnalyst(self.device_for)

    def device_for(self, task: Task) -> torch.device:
        return torch.device(self.device if qnehvi.size(task.history) >= LARGE else "cpu")

    def _qnehvi(self, task: Task, batch: Batch) -> Proposal:
        return qnehvi.propose(task, batch, self.device_for(task))

    def _botorch(self, task: Task, batch: Batch) -> Proposal:
        return botorch_baseline.propose(task, batch, torch.device(self.device))

    def healthy(self) -> bool:
        """False once the device is unusable: some CUDA errors last until the process ends."""
        try:
            return bool(torch.ones(2, device=self.device).sum() == 2)
        except RuntimeError:
            return False
