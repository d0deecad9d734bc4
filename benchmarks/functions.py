"""The helpers against PreliZ, matplotlib and SciPy."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
import io
from itertools import chain

import helpers
import matplotlib.pyplot as plt
import numpy as np
import preliz as pz

from . import alternatives, report
from .timing import fresh, medians, seconds

Rows = Iterator[report.Row]
COUNTS = [0, 2, 5, 2, 1, 0, 1, 1, 2]  # those of exercise 5, whose prior is Gamma(2, 1)


def run(quick: bool) -> None:
    plt.switch_backend("agg")
    budget = 0 if quick else 2
    report.table(
        chain(
            _imports(repeats=1 if quick else 3),
            _elicitation(budget),
            _simulation(budget),
            _plots(3 * budget),
            _checks(budget / 8),
            _fits(budget, (30, 1000) if quick else (30, 100_000, 1_000_000)),
        )
    )


def _imports(repeats: int) -> Rows:
    ours, other = np.median(
        [[fresh("import helpers"), fresh("import preliz")] for _ in range(repeats)], axis=0
    )
    yield report.faster("`import helpers` against `import preliz`", ours[0], other[0], 2.5)
    yield report.at_most("the same, peak memory", ours[1], other[1], 0.5, report.megabytes)


def _elicitation(budget: float) -> Rows:
    for elicit, family, mean, lower, upper in (
        (helpers.elicit_beta, pz.Beta, 0.3, 0.1, 0.5),
        (helpers.elicit_gamma, pz.Gamma, 5, 2, 10),
    ):
        ours = partial(elicit, mean=mean, lower=lower, upper=upper, mass=0.9)
        other = partial(_maxent, family, mean, lower, upper)
        yield report.faster(
            f"`{elicit.__name__}` against `pz.maxent`", *medians(ours, other, budget=budget), 50
        )


def _maxent(family: type, mean: float, lower: float, upper: float) -> None:
    pz.maxent(family(), lower, upper, 0.9, fixed_stat=("mean", mean), plot=False)


def _simulation(budget: float) -> Rows:
    draws, rates, observed = 100_000, pz.Gamma(2, 1).rvs(500, random_state=1), sorted(COUNTS)
    ours, other = medians(
        lambda: helpers.simulate_posterior(2, 1, COUNTS, draws=draws, rng=1),
        lambda: [rate for rate in rates if sorted(pz.Poisson(rate).rvs(len(COUNTS))) == observed],
        budget=budget,
    )
    yield report.faster(
        "`simulate_posterior` per draw against a PreliZ loop", ours / draws, other / len(rates), 200
    )
    _, peak = fresh(
        f"import helpers; helpers.simulate_posterior(2, 1, {COUNTS}, draws=10_000_000, rng=1)"
    )
    yield report.within(
        "ten million draws, peak memory of the process", peak, 200e6, report.megabytes
    )


def _plots(budget: float) -> Rows:
    for n in (20, 10**9):
        calls = (
            partial(_png, module.plot_beta_binomial, 4, 4, n, 3 * n // 4)
            for module in (helpers, alternatives)
        )
        what = f"`plot_beta_binomial` to PNG against matplotlib, n = {n:,}"
        yield report.faster(what, *medians(*calls, budget=budget), 1)


def _png(plot: Callable[..., None], *arguments: object) -> None:
    plot(*arguments)
    plt.gcf().savefig(io.BytesIO(), format="png", bbox_inches="tight")  # as a notebook does
    plt.close()


def _checks(budget: float) -> Rows:
    rng = np.random.default_rng(1)
    rates = rng.gamma(2, 1, 10_000)
    simulated = rng.poisson(rates[:, None], (10_000, len(COUNTS)))
    kept = rates[(np.sort(simulated) == sorted(COUNTS)).all(axis=1)]
    for kind, question, answers in (
        ("a number", "0a", {"share": 0.25}),
        ("a prior", "1a", {"prior": (9.2, 13.8)}),
        ("a PreliZ prior", "1b", {"prior": pz.Beta(24.8, 6.2)}),
        ("a choice", "2a-family", {"choice": "b"}),
        ("a formula", "3a", {"mean": lambda alpha, beta: alpha / (alpha + beta)}),
        (
            "a simulation",
            "5c",
            {"prior": (2, 1), "rates": list(rates), "simulated": list(simulated), "kept": kept},
        ),
    ):
        check = partial(helpers.check, question, **answers)
        with redirect_stdout(io.StringIO()):
            status, (elapsed,) = check().status, medians(check, budget=budget)
        yield report.within(f"`check` of {kind} ({question}, {status})", elapsed, 0.02)


def _fits(budget: float, sizes: tuple[int, ...]) -> Rows:
    rng = np.random.default_rng(1)
    for groups in sizes:
        n, exposure = rng.integers(5, 500, groups), rng.uniform(0.5, 20, groups)
        k, counts = (
            rng.binomial(n, rng.beta(4, 12, groups)),
            rng.poisson(exposure * rng.gamma(3, 1 / 2, groups)),
        )
        for name, data in (
            ("fit_beta_binomial", {"n": n, "k": k}),
            ("fit_gamma_poisson", {"counts": counts, "exposure": exposure}),
        ):
            calls = (partial(getattr(module, name), **data) for module in (helpers, alternatives))
            times = medians(*calls, budget=budget, warm=groups == sizes[0])
            yield report.faster(f"`{name}` against L-BFGS-B, {groups:,} groups", *times, 2)
    fit = helpers.fit_gamma_poisson(counts, exposure=exposure)
    shown = seconds(lambda: (repr(fit), _png(helpers.plot_shrinkage, fit)))
    yield f"table and plot of {groups:,} groups", report.duration(shown), "", "", "", ""
