"""The strategies that need torch, on CUDA where there is a card and on the CPU where there is none."""

from functools import partial

import numpy as np
import torch

from paretolab.spec import Objective, Parameter, Spec
from paretolab.wire import Ask
from paretolab_optimiser.space import Batch, Space
from paretolab_optimiser.strategies import botorch_baseline, qnehvi
from paretolab_optimiser.strategies.base import Analyst, Strategy, Task
from paretolab_optimiser.strategies.history import History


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

    def warm_up(self) -> None:
        """Make one small batch, so that no request waits for libraries to load."""
        parameters = [Parameter(name=name, min=0, max=1) for name in "ab"]
        space = Space(Spec(parameters=parameters, objectives=[Objective(name=name, goal="min") for name in "yz"]))
        values = np.random.default_rng(0).random((8, 2))
        history = History(space, values, np.sin(5 * values), np.full((8, 2), np.nan), np.zeros(8, dtype=bool))
        self.strategies["qnehvi"](Task(history, values[:0], 0, {}), Batch(space, Ask(count=2), values))

    def healthy(self) -> bool:
        """False once the device is unusable: some CUDA errors last until the process ends."""
        try:
            return bool(torch.ones(2, device=self.device).sum() == 2)
        except RuntimeError:
            return False
