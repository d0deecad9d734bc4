"""What a lecturer would write without the helpers."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from scipy import optimize, stats


def plot_beta_binomial(
    alpha: float, beta: float, n: int, k: int, figsize: tuple[float, float] = (13, 3)
) -> None:
    x = np.linspace(0, 1, 400)
    _, ax = plt.subplots(figsize=figsize)
    curves = {
        "prior": (alpha, beta),
        "likelihood": (k + 1, n - k + 1),
        "posterior": (alpha + k, beta + n - k),
    }
    for name, parameters in curves.items():
        density = stats.beta.pdf(x, *parameters)
        ax.plot(x, density, label=name)
        ax.fill_between(x, density, alpha=0.2)
    ax.set(xlabel="π", ylabel="density")
    ax.legend(loc="upper left")


def fit_beta_binomial(n: np.ndarray, k: np.ndarray) -> np.ndarray:
    return _maximise(lambda alpha, beta: stats.betabinom.logpmf(k, n, alpha, beta))


def fit_gamma_poisson(counts: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    def logpmf(shape: float, rate: float) -> np.ndarray:
        return stats.nbinom.logpmf(counts, shape, rate / (rate + exposure))

    return _maximise(logpmf)


def _maximise(logpmf: Callable[[float, float], np.ndarray]) -> np.ndarray:
    best = optimize.minimize(lambda logs: -logpmf(*np.exp(logs)).mean(), [0, 0], method="L-BFGS-B")
    return np.exp(best.x)
