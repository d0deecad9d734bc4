"""Formulas in the chapters and exercises agree with quadrature, or with another route."""

import json
import re

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from conjugacy.course.sources import facts
from conjugacy.tutor.stories import Facts

from .conftest import ROOT

OVENS = Facts(facts(ROOT / "notebooks/06_conclusions.md"))
BAKERY = Facts(facts(ROOT / "notebooks/07_normal.md"))


def page(name):
    """The prose of a built notebook, and what its cells print."""
    lines = []
    for cell in json.loads((ROOT / f"{name}.ipynb").read_bytes())["cells"]:
        lines += cell["source"]
        for output in cell.get("outputs", []):
            lines += output.get("text", [])
    return "".join(lines)


def number_after(words, name):
    return float(re.search(re.escape(words) + r" (\d+(\.\d+)?)", page(name))[1])


def area(function, lower=0, upper=np.inf):
    return integrate.quad(function, lower, upper, epsabs=0)[0]


def loaves_likelihood(mu):
    return np.prod(stats.norm.pdf(BAKERY.loaves, mu, BAKERY.sigma))


def over_the_bakers_prior(function):
    m, tau = BAKERY.m, BAKERY.tau
    return area(lambda mu: function(mu) * stats.norm.pdf(mu, m, tau), m - 10 * tau, m + 10 * tau)


def test_the_bayes_factor_for_equal_ovens():
    def averaged(function):
        return area(lambda pi: function(pi) * stats.beta.pdf(pi, OVENS.alpha, OVENS.beta), 0, 1)

    def old(pi):
        return stats.binom.pmf(OVENS.old_k, OVENS.old_n, pi)

    def new(pi):
        return stats.binom.pmf(OVENS.k, OVENS.n, pi)

    factor = averaged(lambda pi: old(pi) * new(pi)) / (averaged(old) * averaged(new))
    printed = number_after("one shared π:", "notebooks/06_conclusions")
    assert printed == pytest.approx(factor, rel=0.005)


def test_the_mean_of_the_loaves_gives_the_bayes_factor_of_the_single_loaves():
    factor = loaves_likelihood(BAKERY.m) / over_the_bakers_prior(loaves_likelihood)
    printed = number_after("Bayes factor for H0:", "notebooks/07_normal")
    assert printed == pytest.approx(factor, rel=0.005)


def test_the_risk_and_the_bayes_risk_of_the_posterior_mean():
    assert r"w^2(m-\mu)^2+(1-w)^2\,\frac{\sigma^2}{n}" in page("notebooks/07_normal")
    m, sigma, n = BAKERY.m, BAKERY.sigma, len(BAKERY.loaves)
    kappa = sigma**2 / BAKERY.tau**2
    w = kappa / (kappa + n)
    errors, weights = np.polynomial.hermite_e.hermegauss(10)  # quadrature for a standard normal

    def risk(mu):
        y_bar = mu + errors * sigma / np.sqrt(n)
        return np.average((w * m + (1 - w) * y_bar - mu) ** 2, weights=weights)

    for mu in (m - 20, m, m + 3):
        assert w**2 * (m - mu) ** 2 + (1 - w) ** 2 * sigma**2 / n == pytest.approx(risk(mu))
    printed = number_after("For the baker it is", "notebooks/07_normal")
    assert printed == pytest.approx(over_the_bakers_prior(risk), rel=0.005)


def test_the_ratio_of_areas_for_a_normal_mean_needs_the_leftover():
    assert "$e^{-C/2}$" in page("notebooks/08_any_pair")
    y_bar = np.mean(BAKERY.loaves)
    p, q = 1 / BAKERY.tau**2, len(BAKERY.loaves) / BAKERY.sigma**2
    leftover = p * q / (p + q) * (y_bar - BAKERY.m) ** 2
    constant = loaves_likelihood(y_bar)  # the likelihood's kernel is 1 there
    by_ratio = constant * np.exp(-leftover / 2) * np.sqrt(p / (p + q))
    assert by_ratio / over_the_bakers_prior(loaves_likelihood) == pytest.approx(1)


def test_the_inverse_gamma_on_the_page_of_formulas():
    row = (
        r"$v^{-(s + 1)} e^{-r/v}$ | $\Gamma(s)/r^s$ | $\dfrac{r}{s - 1}$ if $s > 1$ | "
        r"$\dfrac{r^2}{(s - 1)^2(s - 2)}$ if $s > 2$ | $\dfrac{r}{s + 1}$"
    )
    assert row in page("notebooks/09_all_pairs")
    s, r = 4.5, 7

    def density(v):
        return v ** -(s + 1) * np.exp(-r / v) / (special.gamma(s) / r**s)

    assert area(density, 0, 2) == pytest.approx(stats.gamma.sf(1 / 2, s, scale=1 / r))
    mean = area(lambda v: v * density(v))
    assert r / (s - 1) == pytest.approx(mean)
    variance = area(lambda v: (v - mean) ** 2 * density(v))
    assert r**2 / ((s - 1) ** 2 * (s - 2)) == pytest.approx(variance)
    peak = optimize.minimize_scalar(lambda v: -density(v), bounds=(0.1, 10))
    assert r / (s + 1) == pytest.approx(peak.x, rel=1e-4)


def test_the_mode_of_a_dirichlet_and_the_lead_of_one_share():
    text = page("notebooks/08_any_pair")
    assert r"proportional to $\alpha_i'-1$" in text
    assert r"$\pi_1/(\pi_1+\pi_2)$ is Beta($\alpha_1'$, $\alpha_2'$)" in text
    alphas = np.array([6, 4, 3])

    def kernel(first, second):
        return np.prod(np.array([first, second, 1 - first - second]) ** (alphas - 1))

    peak = optimize.minimize(lambda x: -np.log(kernel(*x)), [0.4, 0.3], method="Nelder-Mead")
    assert (alphas - 1)[:2] / np.sum(alphas - 1) == pytest.approx(peak.x, abs=1e-3)
    whole = area(lambda second: area(lambda x: kernel(x, second), 0, 1 - second), 0, 1)
    leads = area(lambda second: area(lambda x: kernel(x, second), second, 1 - second), 0, 0.5)
    assert stats.beta.sf(0.5, *alphas[:2]) == pytest.approx(leads / whole)


def test_two_rates():
    text = page("exercises/12_which_is_better")
    assert r"\frac{s_A}{r_A} \cdot \frac{r_B}{s_B - 1}" in text
    assert "Beta($s_A$, $s_B$) above $r_A/(r_A + r_B)$" in text
    s_a, r_a, s_b, r_b = 13, 5, 6, 4
    a, b = stats.gamma(s_a, scale=1 / r_a), stats.gamma(s_b, scale=1 / r_b)
    ratio = area(lambda x: a.mean() / x * b.pdf(x))
    assert s_a / r_a * r_b / (s_b - 1) == pytest.approx(ratio)
    a_is_larger = area(lambda x: a.pdf(x) * b.cdf(x))
    assert stats.beta.sf(r_a / (r_a + r_b), s_a, s_b) == pytest.approx(a_is_larger)


def test_intervals_from_a_table_of_chi_squared():
    assert r"$2r\lambda$ is $\chi^2$ with $2s$" in page("notebooks/09_all_pairs")
    s, r = 7, 3.2
    ends = np.array(stats.chi2.interval(0.95, 2 * s)) / (2 * r)
    assert stats.gamma.cdf(ends, s, scale=1 / r) == pytest.approx([0.025, 0.975])

    interval = r"\frac{\nu_n\sigma_n^2}{v} < \sigma^2 < \frac{\nu_n\sigma_n^2}{u}"
    assert interval in page("exercises/13_unknown_spread")
    nu_n, var_n = 11, 80
    u, v = stats.chi2.interval(0.95, nu_n)
    variance = stats.invgamma(nu_n / 2, scale=nu_n * var_n / 2)
    assert variance.cdf([nu_n * var_n / v, nu_n * var_n / u]) == pytest.approx([0.025, 0.975])


@pytest.mark.parametrize("pi", [0.1, 0.5, 0.8])
def test_the_information_in_flipping_until_the_first_head(pi):
    assert r"= \frac{1}{\pi^2 (1 - \pi)}" in page("exercises/15_when_priors_fail")
    flips, step = np.arange(1, 300), 1e-4
    below, at, above = (stats.geom.logpmf(flips, pi + shift) for shift in (-step, 0, step))
    second_derivative = (below - 2 * at + above) / step**2
    information = -np.sum(np.exp(at) * second_derivative)
    assert 1 / (pi**2 * (1 - pi)) == pytest.approx(information, rel=1e-4)
