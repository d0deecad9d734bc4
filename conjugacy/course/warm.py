"""Run in the background by `course start`: make PreliZ compile, and cache on disk, what the exercises call."""

from importlib.metadata import version
import os
from pathlib import Path
import sys
import time

HEAD_START = 8  # seconds for JupyterLab: on two cores, even a process of the lowest priority slows its launch


def compile_all() -> None:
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


def main(folder: Path) -> None:
    """Once for each set of versions, which a hidden file in `folder` records."""
    done, versions = folder / ".compiled", " ".join([*map(version, ("preliz", "numba")), sys.version]).encode()
    if not done.exists() or done.read_bytes() != versions:
        time.sleep(HEAD_START)
        compile_all()
        done.write_bytes(versions)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    main(Path(sys.argv[1]))
