"""Structures as numbers, by RDKit."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from rdkit import Chem, rdBase
lazy from rdkit.Chem import rdFingerprintGenerator, rdMolDescriptors

from paretolab.checkpoints import checkpoint

BITS = 2048


class Molecule(NamedTuple):
    descriptors: NDArray[np.float32]
    """Size, shape, polarity, counts of groups, and surface areas by charge, refractivity and lipophilicity."""
    fingerprint: NDArray[np.uint8]
    """Morgan's, of radius 2 and with counts, as packed bits."""


def parse(smiles: str) -> Any:
    """RDKit's molecule, or None if the text is not the SMILES of one."""
    with rdBase.BlockLogs():
        return Chem.MolFromSmiles(smiles) if smiles.isascii() and len(smiles.split()) == 1 else None


@lru_cache(maxsize=2**17)
def describe(smiles: str) -> Molecule:
    checkpoint()
    molecule, compute = parse(smiles), rdMolDescriptors
    parts: list[Any] = [compute.Properties().ComputeProperties, compute.MQNs_, compute.PEOE_VSA_, compute.SMR_VSA_]
    descriptors = [value for part in (*parts, compute.SlogP_VSA_) for value in part(molecule)]
    morgan = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=BITS, countSimulation=True)
    return Molecule(
        np.nan_to_num(np.array(descriptors, np.float32)), np.packbits(morgan.GetFingerprintAsNumPy(molecule))
    )
