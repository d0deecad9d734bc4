import numpy as np
from scipy import stats

from . import Belief, numbers, story_of


def given(text, start):
    return numbers(story_of(text).split(start)[1].replace("n − 1", ""))


def spread_update(text):
    m, kappa, var, nu, n, y_bar, s = given(text, "You choose")
    mu = np.linspace(-14, 14, 561) / np.sqrt(kappa + n)  # in units of σ, around a rough centre

    def joint(log_phi):
        phi = np.exp(log_phi)[:, None]
        at = (m + y_bar) / 2 + (y_bar - m) * (n - kappa) / (2 * (n + kappa)) + mu / np.sqrt(phi)
        prior = stats.gamma.logpdf(phi, nu / 2, scale=2 / (nu * var))
        prior = prior + stats.norm.logpdf(at, m, (kappa * phi) ** -0.5)
        data = n / 2 * np.log(phi) - phi * ((n - 1) * s**2 + n * (y_bar - at) ** 2) / 2
        return at, np.exp(prior + data) * np.sqrt(phi)  # with both changes of variable

    log_phi = np.linspace(-25, 4, 150) - np.log(var)
    at, weights = joint(log_phi)
    weights /= weights.sum()
    centre = (weights * at).sum()
    precision = Belief(np.exp(log_phi), np.log(weights.sum(axis=1) + 1e-300))
    df = 2 * precision.as_gamma()[0]
    spread = (weights * (at - centre) ** 2).sum()
    return centre, 1 / precision.mean, np.sqrt(spread * (df - 2) / df)


def spread_interval(text):
    m, kappa, var, nu, level, *table = given(text, "You have found")
    for quantile, df in zip(table[::2], table[1::2], strict=True):
        assert abs(stats.t.ppf(level, df) - quantile) < 6e-4
    assert nu in table[1::2]
    sigma_squared = stats.invgamma(nu / 2, scale=nu * var / 2).mean()
    to_scale = (nu - 2) / nu
    scale = np.sqrt(sigma_squared / kappa * to_scale)
    next_scale = np.sqrt((sigma_squared + sigma_squared / kappa) * to_scale)
    return scale, *stats.t.interval(0.95, nu, m, scale), next_scale
