"""What the general harness cannot know about the questions of exercises 0 to 4 and 7."""

from unittest import mock

from helpers import use_story
import numpy as np
import pytest
from scipy import integrate, optimize, stats

from conjugacy.tutor import stories
from conjugacy.tutor.checking import judge
from conjugacy.tutor.first_edition import FIRST_EDITION

LENGTHS = (10, 30, 100)
REPEATS = 10_000


@pytest.fixture(autouse=True)
def released_copy():
    with mock.patch.dict(stories.ON_THE_PAGE, clear=True):
        yield


def passing(verdicts):
    return np.mean([verdict.status == "correct" for verdict in verdicts])


@pytest.mark.parametrize(
    ("prior", "mistake"),
    [
        ((0.99, 0.99), "almost flat"),
        ((0.95, 0.9), "almost flat"),
        ((0.99, 0.4), "one-sided"),
        ((0.8, 0.8), None),
        ((0.3, 0.5), None),
    ],
)
def test_both_ends_of_sals_prior_must_clearly_rise(prior, mistake):
    verdict = judge("1e", prior=prior)
    assert verdict.mistake == mistake
    assert (verdict.status == "correct") == (mistake is None)


def test_a_prior_that_is_highest_at_an_end_is_pointed_out():
    assert "infinity" in judge("1d", prior=(4.5, 0.5)).message
    assert "infinity" not in judge("1d", prior=(18, 2)).message


def test_false_positives_from_the_whole_town_spoil_the_posterior():
    use_story(0, prevalence=0.008, sensitivity=0.95, false_positive=0.03)
    assert judge("0a-positive", probability=152 / (152 + 600)).status == "not yet"


def test_the_mode_is_where_the_density_peaks():
    peak = optimize.minimize_scalar(lambda x: -stats.beta.pdf(x, 6, 9), bounds=(0, 1)).x
    assert judge("1a-mode", prior=(6, 9), mode=peak).status == "correct"
    assert judge("1a-mode", prior=(0.4, 0.6), mode=0.6).mistake == "no peak"


def test_the_truncated_moments_follow_the_story():
    use_story(1, expected_accuracy=0.3, colleague_variance=0.09)
    mean, var = stats.truncnorm(-1, 7 / 3, loc=0.3, scale=0.3).stats()
    assert judge("1c-truncated", mean=mean, var=var).status == "correct"
    assert judge("1c-truncated", mean=0.7267, var=0.0298).status == "not yet"


@pytest.mark.parametrize(
    ("name", "letter"), [("2a-family", "b"), ("2a-binomial", "c"), ("3c", "c"), ("3c-longest", "d")]
)
def test_the_right_letters(name, letter):
    assert [x for x in "abcd" if judge(name, choice=x).status == "correct"] == [letter]


def test_the_integrals_agree_with_quadrature():
    use_story(0, heads=4, tails=2)
    area, _ = integrate.quad(lambda pi: pi**4 * (1 - pi) ** 2, 0, 1)
    assert judge("0d-marginal", marginal=area).status == "correct"

    def by_quadrature(alpha, beta):
        return stats.beta(alpha, beta).expect(lambda pi: pi * (1 - pi))

    assert judge("3a-product", mean=by_quadrature).status == "correct"


@pytest.mark.parametrize(
    ("name", "answers", "mistake"),
    [
        ("0b-again", {"probability": 0.1932 / (0.1932 + 0.992 * 0.03)}, "P(not H) not updated"),
        ("2c-guests", {"prior": (5, 95), "guests": 45}, "denominator not updated"),
        ("3c-trials", {"trials": 5}, "weights swapped"),
        ("7c", {"prior": (1, 1), "posterior": (8, 14)}, "first experiment left out"),
    ],
)
def test_mistakes_worked_by_hand_are_named(name, answers, mistake):
    use_story(0, prevalence=0.008, sensitivity=0.95, false_positive=0.03)
    assert judge(name, **answers).mistake == mistake


def test_the_trials_are_rounded_up():
    use_story(3, firm_prior=(4, 3), wanted_data_weight=0.7)
    first = next(n for n in range(100) if n / (7 + n) >= 0.7)
    passed = [n for n in range(100) if judge("3c-trials", trials=n).status == "correct"]
    assert passed == [first]


def separate_runs(seed, chance):
    rng = np.random.default_rng(seed)
    return [rng.binomial(1, chance, n) for n in LENGTHS]


def one_seed_for_each_run(seed, chance):
    return [np.random.default_rng(seed).binomial(1, chance, n) for n in LENGTHS]


def on_tosses(tosses):
    return judge("4a", tosses=tosses, shares=[run.mean() for run in tosses])


def test_runs_that_share_a_seed_are_pointed_out():
    assert "only once" in on_tosses(one_seed_for_each_run(1, 0.7)).message
    assert "only once" not in on_tosses(separate_runs(1, 0.7)).message


@pytest.mark.parametrize("simulate", [separate_runs, one_seed_for_each_run])
def test_the_tosses_pass_with_the_magic_coin_only(simulate):
    """A verdict depends on the number of heads, so the rates can be summed exactly."""
    n = 140 if simulate is separate_runs else 100
    example = {}
    for seed, chance in enumerate(np.linspace(0, 1, 3000)):
        tosses = simulate(seed, chance)
        example[np.concatenate(tosses)[-n:].sum()] = tosses
    assert len(example) == n + 1
    passed = [k for k, tosses in example.items() if on_tosses(tosses).status == "correct"]
    assert stats.binom.pmf(passed, n, 0.7).sum() >= 0.99
    assert stats.binom.pmf(passed, n, 0.5).sum() <= 0.05
    assert stats.binom.pmf(passed, n, 0.3).sum() <= 0.05
    assert on_tosses(example[n // 2]).mistake == "fair coin"


def right_error(k, n):
    return abs((k + 1) / (n + 2) - 0.7)


def error_by_weights(k, n):
    """Equal to `right_error`, but its last digit breaks ties between errors."""
    return abs(2 / (n + 2) * 0.5 + n / (n + 2) * (k / n) - 0.7)


def falls_twice(first, second, third):
    return (first > second) & (second > third)


def on_repeats(seed, error=right_error, event=falls_twice, continued=False):
    rng = np.random.default_rng(seed)
    if continued:
        heads = np.cumsum([rng.binomial(n, 0.7, REPEATS) for n in (10, 20, 70)], axis=0)
    else:
        heads = [rng.binomial(n, 0.7, REPEATS) for n in LENGTHS]
    return judge("4d", share=event(*map(error, heads, LENGTHS)).mean())


@pytest.mark.parametrize("error", [right_error, error_by_weights])
def test_right_repeats_pass(error):
    assert judge("4d-error", error=error).status == "correct"
    assert passing(on_repeats(seed, error) for seed in range(500)) >= 0.99


@pytest.mark.parametrize(
    ("mistake", "method"),
    [
        ("one step only", {"event": lambda first, second, _: first > second}),
        ("one step only", {"event": lambda _, second, third: second > third}),
        ("sign kept", {"error": lambda k, n: (k + 1) / (n + 2) - 0.7}),
        ("sign kept", {"error": lambda k, n: 0.7 - (k + 1) / (n + 2)}),
        ("runs not separate", {"continued": True}),
    ],
)
def test_wrong_repeats_fail_and_are_named(mistake, method):
    verdicts = [on_repeats(seed, **method) for seed in range(100)]
    assert passing(verdicts) <= 0.05
    assert mistake in [verdict.mistake for verdict in verdicts]


@pytest.mark.parametrize("guess", [1 / 3, 0.33, 1 / 4, 0.4, 1 / 2])
def test_a_guessed_share_fails(guess):
    assert judge("4d", share=guess).status == "not yet"


def test_the_first_step_finds_k_over_n_which_the_share_cannot():
    verdict = judge("4d-error", error=lambda k, n: abs(k / n - 0.7))
    assert verdict.mistake == "k/n for the mean"


@pytest.mark.parametrize("chance", [0.5, 0.6, 0.9])
def test_the_repeats_of_another_coin_pass(chance):
    use_story(4, **FIRST_EDITION[4] | {"chance_of_heads": chance, "run_lengths": [5, 20, 50]})
    rng = np.random.default_rng(0)
    errors = [abs((rng.binomial(n, chance, REPEATS) + 1) / (n + 2) - chance) for n in (5, 20, 50)]
    assert judge("4d", share=falls_twice(*errors).mean()).status == "correct"
