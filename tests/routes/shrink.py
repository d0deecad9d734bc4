from . import beta, events, gamma, numbers, trials


def shrink_shares(text):
    a, b, *data = numbers(text)
    return [beta(a, b).times(trials(*group)).mean for group in (data[:2], data[2:])]


def shrink_rates(text):
    shape, rate, *data = numbers(text)
    return [gamma(shape, rate).times(events(*group)).mean for group in (data[:2], data[2:])]
