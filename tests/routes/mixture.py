import numpy as np
from scipy import stats

from . import beta, numbers, story_of


def mixture_update(text):
    a, b, first, c, d, second, n, k = numbers(story_of(text))
    priors = beta(a, b), beta(c, d)
    evidences = np.array([prior.average(lambda x: stats.binom.pmf(k, n, x)) for prior in priors])
    products = evidences * [first, second]
    x = priors[0].x
    posterior = (first * priors[0].weights + second * priors[1].weights) * stats.binom.pmf(k, n, x)
    return *evidences, *(products / products.sum()), np.average(x, weights=posterior)
