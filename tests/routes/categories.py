import re

import numpy as np
from scipy import stats

from . import numbers, story_of


def read(text):
    """The outcomes' names, and the posterior's parameters from the exponents of its kernel."""
    prior, counts = np.split(np.array(numbers(story_of(text))), 2)
    listing = re.search(r"(?:chooses|by|is|buys) ([^.]*)\.", text)[1]
    exponents = (prior - 1) + counts
    return re.split(", | or ", listing), exponents + 1


def categories_update(text):
    names, alphas = read(text)
    asked = names.index(re.search(r"for the next \w+ is “(.*?)”", text)[1])
    once = np.eye(3, dtype=int)[asked]
    return *alphas, *(stats.dirichlet_multinomial.pmf(n * once, alphas, n) for n in (1, 2))


def categories_merge(text):
    names, alphas = read(text)
    alone, *merged = map(names.index, re.findall("“(.*?)”", text))
    for chosen in [alone], merged:
        mean = stats.dirichlet.mean(alphas)[chosen].sum()
        var = stats.dirichlet.cov(alphas)[np.ix_(chosen, chosen)].sum()
        size = mean * (1 - mean) / var - 1
        yield from (mean * size, (1 - mean) * size)
