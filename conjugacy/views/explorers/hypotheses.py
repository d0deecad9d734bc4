"""Bayes' rule on a few equally likely values of a proportion, and then on more and more."""

import numpy as np
from scipy import special

from ...maths import validate
from ...maths.validate import Array
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..predictions import stems
from ..scene import POSTERIOR, PRIOR, Layer, Scene, Steady
from ..words import counted, percent
from .parts import K, N, trials

MOST = 101
COUNT = Control("hypotheses", "hypotheses", "whole", 3, MOST, limits=(3, MOST))


def explorer(hypotheses: object, n: object, k: object) -> Explorer:
    start = {"hypotheses": validate.whole("hypotheses", hypotheses, 3, MOST)} | trials(n, k)
    presets = {f"{count} hypotheses": {"hypotheses": count} for count in (3, 11, MOST)}
    return Explorer(_frame, [N, K, COUNT], start, presets=presets)


def _posterior(values: Array, k: float, n: float) -> Array:
    """Likelihood over its sum, since the priors are equal. Logs keep large data from underflow."""
    log_likelihood = special.xlogy(k, values) + special.xlog1py(n - k, -values)
    return special.softmax(log_likelihood)


def _frame(values: Values, steady: Steady) -> Frame:
    count, k, n = int(values["hypotheses"]), values["k"], values["n"]
    pi = np.linspace(0, 1, count)
    prior, posterior = np.full(count, 1 / count), _posterior(pi, k, n)
    layers = [
        stems(pi, posterior, POSTERIOR),
        Layer("rings", pi, prior, PRIOR, "prior"),
        Layer("dots", pi, posterior, POSTERIOR, "posterior"),
    ]
    best = posterior.argmax()
    words = [
        f"Each of the {count} values has the prior probability 1/{count}.",
        f"After {counted(k, 'success', 'successes')} in {counted(n, 'trial')}, "
        f"no value is more probable than π = {pi[best]:.3g}, with {percent(posterior[best])}.",
        f"The posterior mean is {pi @ posterior:.3g}.",
    ]
    y_range = steady("y", (0, 1.08 * posterior[best]), (0, 1.08))
    alt = f"Prior and posterior probabilities of {count} values of π, from 0 to 1."
    return Frame(Scene("proportion π", "probability", (-0.02, 1.02), y_range, layers, alt), words)
