"""The data's weight is how far the posterior mean moves when their estimate moves by 1."""

from bisect import bisect_left

from . import beta, events, gamma, normal, numbers, readings, trials


def weight_of_trials(prior, n):
    return (prior.times(trials(n, n * 0.75)).mean - prior.times(trials(n, n * 0.25)).mean) * 2


def smallest(is_enough):
    return bisect_left(range(1000), True, key=is_enough)


def weigh_proportion(text):
    a, b, n, k = numbers(text)
    prior = beta(a, b)
    return 1 - weight_of_trials(prior, n), prior.times(trials(n, k)).mean


def weigh_rate(text):
    shape, rate, exposure, count = numbers(text)
    mean = gamma(shape, rate).times(events(exposure, count)).mean
    moved = gamma(shape, rate).times(events(exposure, count + exposure)).mean
    return 1 - (moved - mean), mean


def weigh_readings(text):
    mean, sd, n, sigma = numbers(text)
    moved = normal(mean, sd).times(readings(sigma, n, mean + sd)).mean
    data_weight = (moved - mean) / sd
    return n / data_weight - n, 1 - data_weight


def weigh_trials_needed(text):
    a, b, wanted = numbers(text)
    prior = beta(a, b)
    return [smallest(lambda n: weight_of_trials(prior, n) > wanted - 1e-7)]


def weigh_readings_needed(text):
    mean, sd, sigma, aim = numbers(text)
    prior = normal(mean, sd)
    return [smallest(lambda n: prior.times(readings(sigma, n, mean)).sd < aim * (1 + 1e-7))]
