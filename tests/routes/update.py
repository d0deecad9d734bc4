from . import beta, numbers, trials


def update_proportion(text):
    a, b, n, k = numbers(text)
    posterior = beta(a, b).times(trials(n, k))
    return *posterior.as_beta(), posterior.mean
