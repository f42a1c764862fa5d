"""What the authors published about their 173,219 runs, in github.com/sparks-baird/matsci-opt-benchmarks."""

LEVELS = (0.01, 0.5, 0.99)
QUANTILES = {
    "mae": (0.24795, 0.48888, 1.00841),
    "rmse": (0.62263, 0.97347, 1.47355),
    "runtime": (7.005, 118.56, 1136.8),
    "model_size": (3_016_590, 22_805_034, 97_813_086),
}
EXTREMES = {"mae": (0.16875, 1.21398), "rmse": (0.43982, 1.70271)}
CORRELATIONS = {
    ("mae", "rmse"): 0.97,
    ("mae", "runtime"): -0.57,
    ("rmse", "runtime"): -0.61,
    ("model_size", "runtime"): 0.37,
}
"""Spearman's, of the means of sets."""

REPEATS = 4
NOISE_FIGURES = ("5% quantile", "median", "95% quantile", "Spearman with the mean")
NOISE = {"mae": (0.00329, 0.01008, 0.04697, 0.327), "runtime": (0.364, 7.449, 68.42, 0.684)}
"""Of the SD within a set."""
POOLED_SD = {"mae": 0.02634, "runtime": 105.5}

FIDELITIES = (0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1)
MEDIAN_MAE = (0.8000, 0.6779, 0.5983, 0.5321, 0.4439, 0.4046, 0.3954)
MEDIAN_RUNTIME = (18.47, 34.53, 60.81, 83.73, 145.00, 203.69, 253.67)
SPEARMAN_WITH_FULL = (0.618, 0.768, 0.792, 0.839, 0.925, 0.994, 1)
TOP_TENTH_OVERLAP = (0.314, 0.392, 0.500, 0.506, 0.592, 0.858, 1)

IMPORTANCE = {
    "mae": {"alpha": 0.307, "epochs_step": 0.182, "emb_scaler": 0.162, "weight_decay": 0.071, "batch_size": 0.054},
    "rmse": {"alpha": 0.281, "epochs_step": 0.186, "emb_scaler": 0.153, "weight_decay": 0.082, "N": 0.060},
    "runtime": {"batch_size": 0.389, "N": 0.279, "epochs_step": 0.238, "d_model": 0.047},
    "model_size": {"d_model": 0.460, "N": 0.364, "dim_feedforward": 0.173},
}
"""The share of the mean absolute Shapley value, among the numeric inputs."""
BEST_MAE_OF_50_AT_RANDOM = 0.236
