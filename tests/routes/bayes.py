from itertools import product

import numpy as np

from . import numbers, story_of


def bayes_test(text):
    prior, hit, false = numbers(story_of(text))
    odds = [prior / (1 - prior) * (hit / false) ** tests for tests in (1, 2)]
    return [each / (1 + each) for each in odds]


def bayes_hypotheses(text):
    values = numbers(story_of(text))
    shares, prior, (n, k) = np.array(values[:3]), np.array(values[3:6]), values[6:]
    joint = 0
    for sequence in product((0, 1), repeat=int(n)):
        if sum(sequence) == k:
            joint += prior * np.prod([shares if hit else 1 - shares for hit in sequence], axis=0)
    return joint.sum(), *(joint / joint.sum())
