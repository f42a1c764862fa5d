"""The concrete study's ensemble of networks."""

import numpy as np
import torch

from paretolab.pareto import Floats
from paretolab_emulator.instruments.surrogates import Ensemble

NETWORKS = 10
WIDTH = 100
DEPTH = 10
STEPS = 500


def ensemble(inputs: Floats, targets: Floats, centres: Floats) -> Ensemble:
    low, span = targets.min(), np.ptp(targets)
    networks = [_train(inputs, (targets - low) / span, seed) for seed in range(NETWORKS)]
    first, hidden, last = (np.stack(layers) for layers in zip(*networks, strict=True))
    last = last * span
    last[:, -1] += low
    return Ensemble(first, hidden, last, DEPTH)


def _train(inputs: Floats, targets: Floats, seed: int) -> list[Floats]:
    torch.manual_seed(seed)
    layers = [torch.nn.Linear(*shape) for shape in ((inputs.shape[1], WIDTH), (WIDTH, WIDTH), (WIDTH, 1))]
    network = torch.nn.Sequential(layers[0], *[layers[1], torch.nn.ReLU()] * DEPTH, layers[2])
    given, wanted = torch.tensor(inputs, dtype=torch.float32), torch.tensor(targets[:, None], dtype=torch.float32)
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    for _ in range(STEPS):
        optimiser.zero_grad()
        torch.autograd.backward(torch.nn.functional.mse_loss(network(given), wanted))
        optimiser.step()
    return [torch.vstack([layer.weight.T, layer.bias]).detach().numpy() for layer in layers]
