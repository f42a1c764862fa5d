"""From observations to a posterior. Tensors are float64, and outcomes are on their modelled scales."""
