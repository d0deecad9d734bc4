"""Run in the background by `course start`: make PreliZ compile, and cache on disk, what the exercises call."""

import os


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    os.environ["MPLBACKEND"] = "agg"
    import preliz as pz

    for distribution in (pz.Beta(2, 3), pz.Gamma(2, 3), pz.TruncatedNormal(0.5, 0.2, 0, 1), pz.Normal(0, 1)):
        distribution.plot_pdf()
        for method in (distribution.cdf, distribution.ppf, distribution.pdf):
            method(0.5)
        for statistic in (distribution.mean, distribution.var, distribution.std, distribution.summary):
            statistic()
        if isinstance(distribution, pz.Beta):
            pz.maxent(pz.Beta(), 0.1, 0.5, 0.9)


if __name__ == "__main__":
    main()
