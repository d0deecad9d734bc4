"""From a statement of belief to a prior's parameters."""

from ..maths.elicit import elicit
from ..maths.families import Beta, Gamma


def elicit_beta(
    *,
    mean: float | None = None,
    var: float | None = None,
    mode: float | None = None,
    lower: float | None = None,
    upper: float | None = None,
    mass: float | None = None,
    quantiles: dict[float, float] | None = None,
) -> tuple[float, float]:
    """The (alpha, beta) that meet a statement. Of two solutions, the more concentrated.

    More than two quantiles are met by least squares, and refused if that misses one by far.

    Examples
    --------
    >>> elicit_beta(mean=0.3, var=0.01)
    >>> elicit_beta(mean=0.3, lower=0.1, upper=0.5, mass=0.9)  # or mode=
    >>> elicit_beta(quantiles={0.5: 0.3, 0.9: 0.5})
    """
    return elicit(
        Beta,
        mean=mean,
        var=var,
        mode=mode,
        lower=lower,
        upper=upper,
        mass=mass,
        quantiles=quantiles,
    )


def elicit_gamma(
    *,
    mean: float | None = None,
    var: float | None = None,
    mode: float | None = None,
    lower: float | None = None,
    upper: float | None = None,
    mass: float | None = None,
    quantiles: dict[float, float] | None = None,
) -> tuple[float, float]:
    """The (shape, rate) that meet a statement, given as for `elicit_beta`."""
    return elicit(
        Gamma,
        mean=mean,
        var=var,
        mode=mode,
        lower=lower,
        upper=upper,
        mass=mass,
        quantiles=quantiles,
    )
