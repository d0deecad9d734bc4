"""Run in the background by `course start`: PreliZ compiles and caches what the exercises call."""

from collections.abc import Iterator
from contextlib import contextmanager
import hashlib
from importlib.metadata import version
from itertools import product
import os
from pathlib import Path
import subprocess
import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from preliz.distributions.distributions import Continuous

# Seconds for JupyterLab: on two cores, even a process of the lowest priority slows its launch.
HEAD_START = 8
POINTS = [0.25, 0.75]


@contextmanager
def in_background(folder: Path) -> Iterator[None]:
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", __name__, str(folder)]
    # On Windows, a virtual environment's python.exe starts the real one, which inherits this.
    priority = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
    process = subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, creationflags=priority
    )
    try:
        yield
    finally:
        process.kill()


def compile_all() -> None:
    """In about the order in which the route needs them.

    PreliZ compiles each method anew for a float, an int and an array, and a Normal's also for each
    mix of ints and floats among its parameters.
    """
    os.environ["MPLBACKEND"] = "agg"
    import helpers  # noqa: F401  (it prepares for PreliZ, as in a notebook)
    import preliz as pz

    for distribution in pz.Beta(2, 3), pz.TruncatedNormal(0.5, 0.2, 0, 1), pz.Gamma(2, 3):
        _compile_usual(distribution)
        _compile_further(distribution)
    pz.maxent(pz.Beta(), 0.1, 0.5, 0.9)
    pz.maxent(pz.Gamma(), 1, 5, 0.9)
    for mean, sd in product((1.0, 1), repeat=2):
        _compile_usual(pz.Normal(mean, sd))
    _compile_further(pz.Normal(0.0, 1.0))
    for distribution in pz.StudentT(5, 0, 1), pz.Pareto(3, 1), pz.LogNormal(0, 1):
        _compile_usual(distribution)
        distribution.logpdf(POINTS)


def _compile_usual(distribution: "Continuous") -> None:
    distribution.plot_pdf()
    for statistic in distribution.mean, distribution.var, distribution.std:
        statistic()
    for x in 0.5, 1, POINTS:
        distribution.cdf(x)
        distribution.sf(x)
    for level in 0.5, POINTS:
        distribution.ppf(level)


def _compile_further(distribution: "Continuous") -> None:
    distribution.summary()
    distribution.mode()
    distribution.pdf(0.5)
    distribution.pdf(1)
    distribution.logpdf(POINTS)
    distribution.rvs(10)


def main(folder: Path) -> None:
    """Once for each version of the libraries and of this file, which `folder` keeps a note of."""
    done = folder / ".compiled"
    versions = f"{version('preliz')} {version('numba')} {sys.version}".encode()
    versions += hashlib.sha256(Path(__file__).read_bytes()).hexdigest().encode()
    if not done.exists() or done.read_bytes() != versions:
        time.sleep(HEAD_START)
        compile_all()
        done.write_bytes(versions)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    main(Path(sys.argv[1]))
