"""The strategies that need torch. Large jobs run on CUDA where there is a card, and all others on the CPU."""

import logging

import numpy as np
import torch

from paretolab.analysis.forecasts import Forecast, forecast
from paretolab.analysis.insights import insights
from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies import qnehvi
from paretolab.strategies.base import Analyst, Proposal, Strategy, Task
from paretolab.wire import Insights
lazy from paretolab.strategies import botorch_baseline

log = logging.getLogger(__name__)
LARGE = 2**20
"""The numbers in the models' covariance matrices from which `qnehvi` uses a card.

Its search is many short steps, each waiting for the last, so a small job would spend its time launching kernels.
"""


class Engine:
    def __init__(self, threads: int) -> None:
        torch.set_num_threads(threads)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        # A card can be available and yet too old, too new or too full for this build of torch.
        if fault := _fault(self.device):
            log.warning("the GPU is unusable, so the CPU is used", extra={"cause": fault})
            self.device = "cpu"
        self.strategies: dict[str, Strategy] = {"qnehvi": self._qnehvi, "qnehvi-botorch": self._botorch}
        self.analyst: Analyst = self

    def device_for(self, task: Task) -> torch.device:
        size = len(task.observations.readings) * min(len(task.observations), task.settings.training_rows) ** 2
        return torch.device(self.device if size >= LARGE else "cpu")

    @torch.inference_mode()
    def forecast(self, task: Task, values: Floats) -> Forecast:
        return forecast(*qnehvi.fit(task, self.device_for(task), np.random.default_rng(task.seed)), values)

    @torch.inference_mode()
    def explain(self, task: Task) -> Insights:
        return insights(*qnehvi.fit(task, self.device_for(task), np.random.default_rng(task.seed)))

    def _qnehvi(self, task: Task, batch: Batch) -> Proposal:
        return qnehvi.propose(task, batch, self.device_for(task))

    def _botorch(self, task: Task, batch: Batch) -> Proposal:
        return botorch_baseline.propose(task, batch, torch.device(self.device))

    def healthy(self) -> bool:
        """False once the device is unusable: some CUDA errors last until the process ends."""
        return _fault(self.device) is None


def _fault(device: str) -> str | None:
    """Why the device cannot multiply and factorise a small matrix, as every model does."""
    try:
        unit = torch.eye(2, dtype=torch.float64, device=device)
        return None if torch.linalg.cholesky(unit @ unit).sum() == 2 else "it computed a wrong result"
    except Exception as error:
        # Not only RuntimeError: torch also raises AssertionError and classes of its own while it starts CUDA.
        return str(error).partition("\n")[0] or type(error).__name__
