"""Right answers to every check of the first edition, as its students have them in their notebooks.

Nothing here ever changes, since those notebooks do not. Each function is one exercise, and takes
the `check` to call.
"""

import numpy as np
from scipy import stats


def exercise_00(check):
    check("0a", share=3 / 12)


def exercise_01(check):
    check("1a", prior=(10, 15))
    check("1b", prior=(24.8, 6.2))
    check("1c", prior=(1.76, 0.44))
    check("1c-truncated", mean=0.726747, var=0.0298014)
    check("1d", prior=(45, 5))
    check("1e", prior=(0.2, 0.2))


def exercise_02(check):
    check("2a-family", choice="b")
    check("2a", heidi=(3, 35), peter=(20, 20))
    check("2b", prior=(3, 35), posterior=(4, 40))
    check("2b-peter", prior=(20, 20), posterior=(21, 25))
    check("2c", prior=(3, 35), posterior=(9, 35))
    check("2c-mean", prior=(3, 35), mean=9 / 44)
    check("2c-guests", prior=(3, 35), guests=32)


def exercise_03(check):
    check("3a", mean=lambda alpha, beta: alpha / (alpha + beta))
    check("3b", weight=lambda alpha, beta, n: (alpha + beta) / (alpha + beta + n))
    check("3c", choice="c")
    check("3c-trials", trials=360)


def exercise_04(check):
    rng = np.random.default_rng(seed=7)
    tosses = [rng.binomial(1, 0.7, size=n) for n in (10, 30, 100)]
    heads = tosses[2].sum()
    check("4a", tosses=tosses, shares=[run.mean() for run in tosses])
    check("4b", means=[1 / 2, 10 / 14.5, 184 / 264, 80 / 264])
    check("4c-weight", weight=264 / 364)
    check("4c", tosses=tosses, posterior=(80 + heads, 284 - heads))
    check("4d", share=0.364)


def exercise_05(check):
    check("5a", prior=(2, 1))
    check("5a-tail", prior=(2, 1), probability=stats.nbinom.sf(4, 2, 1 / 2))
    check("5b", prior=(2, 1), posterior=(16, 10))
    check("5b-summary", posterior=(16, 10), mean=1.6, mode=1.5, sd=0.4)
    check("5b-next", posterior=(16, 10), probability=stats.nbinom.sf(4, 16, 10 / 11))
    rng = np.random.default_rng(seed=5)
    rates = rng.gamma(2, 1, size=10_000)
    simulated = rng.poisson(rates[:, None], size=(10_000, 9))
    matches = (np.sort(simulated) == [0, 0, 1, 1, 1, 2, 2, 2, 5]).all(axis=1)
    check("5c", prior=(2, 1), rates=rates, simulated=simulated, kept=rates[matches])
    check("5c-why", choice="b")


def exercise_06(check):
    check("6a", shape=lambda mean, var: mean**2 / var, rate=lambda mean, var: mean / var)
    check("6b", prior=(1.19512, 0.76829))
    check("6c", prior=(1.19512, 0.76829), posterior=(15.19512, 9.76829))
    check("6d", choice="c")
    check("6d-coverage", coverage=0.920342)
    check("6e", prior=(5.907, 3.797))
    estimates = (5.907 + np.array([0, 1, 2, 5])) / 4.797
    check("6e-estimates", prior=(5.907, 3.797), estimates=estimates)


def exercise_07(check):
    check("7a", choice="b")
    check("7b", prior=(1, 1), posterior=(1, 11))
    check("7b-fair", prior=(500, 500), posterior=(500, 510))
    check("7b-means", flat=1 / 12, fair=500 / 1010)
    check("7b-own", prior=(30, 30), posterior=(30, 40))
    check("7c", prior=(1, 1), posterior=(8, 24))
    check("7d", flat=1 / 11, fair=stats.betabinom.pmf(0, 10, 500, 500))


def exercise_08(check):
    before, after = stats.beta(1, 9).cdf(0.1), stats.beta(2, 38).cdf(0.1)
    central = stats.beta(2, 38).interval(0.95)
    check("8a", prior=(1, 9), posterior=(2, 38))
    check("8b", posterior=(2, 38), equal_tailed=central, highest_density=(0.0012441, 0.116577))
    check("8c", posterior=(2, 38), probability=after)
    check("8c-factor", prior=(1, 9), factor=after / (1 - after) / (before / (1 - before)))
    check("8d", posterior=(2, 38), probability=stats.betabinom.sf(20, 200, 2, 38))
    check("8e", choice="b")


def exercise_09(check):
    mean, sd = 130 / 11, (12 / 11) ** 0.5
    check("9a", prior=(14, 2))
    check("9b", weight=lambda sd, sigma, n: (1 / sd**2) / (1 / sd**2 + n / sigma**2))
    check("9c", prior=(14, 2), posterior=(mean, sd))
    check("9c-thick", prior=(14, 2), posterior=(mean, sd), probability=stats.norm.sf(12, mean, sd))
    check("9d", prior=(14, 2), readings=34)
    check("9e", posterior=(mean, sd), sd=(sd**2 + 9) ** 0.5)


def exercise_10(check):
    rng = np.random.default_rng(seed=10)
    truth = rng.beta(21, 9, size=200)
    n = np.geomspace(3, 300, 200).round().astype(int)
    k = rng.binomial(n, truth)
    alpha, beta = (16.9786, 7.17766)
    estimates = (alpha + k) / (alpha + beta + n)
    errors = [np.sqrt(np.mean((guess - truth) ** 2)) for guess in (k / n, estimates)]
    check("10a", choice="b")
    check("10b", prior=(alpha, beta), n=n, k=k, estimates=estimates)
    check("10c", truth=truth, raw=k / n, estimates=estimates, errors=errors)
    check("10d", prior=(0.822266, 1.25895))
    check("10d-pump", prior=(0.822266, 1.25895), rate=1.43736)
    check("10e", choice="c")


EXERCISES = {
    name.removeprefix("exercise_"): run
    for name, run in list(globals().items())
    if name.startswith("exercise_")
}
