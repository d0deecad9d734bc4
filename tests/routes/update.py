from . import beta, events, gamma, normal, numbers, readings, trials, waits


def update_proportion(text):
    a, b, n, k = numbers(text)
    posterior = beta(a, b).times(trials(n, k))
    return *posterior.as_beta(), posterior.mean


def update_in_turn(text):
    a, b, n, k, later_n, later_k = numbers(text)
    posterior = beta(a, b).times(trials(n + later_n, k + later_k))
    return *posterior.as_beta(), posterior.sd


def update_counts(text):
    shape, rate, n, *counts = numbers(text)
    assert len(counts) == n
    belief = gamma(shape, rate)
    for count in counts:
        belief = belief.times(events(1, count))
    return *belief.as_gamma(), belief.mean, belief.sd


def update_exposure(text):
    shape, rate, *data = numbers(text)
    posterior = gamma(shape, rate).times(events(*data[:2])).times(events(*data[2:]))
    return *posterior.as_gamma(), posterior.mean


def update_waits(text):
    shape, rate, n, *times, censored = numbers(text)
    assert len(times) == n
    posterior = gamma(shape, rate).times(waits(times)).times(events(censored, 0))
    return *posterior.as_gamma(), posterior.mean


def update_normal(text):
    mean, sd, n, y_bar, sigma = numbers(text)
    posterior = normal(mean, sd).times(readings(sigma, n, y_bar))
    return posterior.mean, posterior.sd
