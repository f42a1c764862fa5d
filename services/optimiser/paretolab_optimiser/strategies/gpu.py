"""The strategies that need torch, on CUDA where there is a card and on the CPU where there is none."""

from functools import partial

import torch

from paretolab_optimiser.strategies import botorch_baseline, qnehvi
from paretolab_optimiser.strategies.base import Analyst, Strategy


class Engine:
    def __init__(self, threads: int) -> None:
        torch.set_num_threads(threads)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        device = torch.device(self.device)
        self.strategies: dict[str, Strategy] = {
            "qnehvi": partial(qnehvi.propose, device=device),
            "qnehvi-botorch": partial(botorch_baseline.propose, device=device),
        }
        self.analyst: Analyst = qnehvi.ModelAnalyst(device)

    def healthy(self) -> bool:
        """False once the device is unusable: some CUDA errors last until the process ends."""
        try:
            return bool(torch.ones(2, device=self.device).sum() == 2)
        except RuntimeError:
            return False
