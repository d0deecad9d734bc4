"""Run in the background by `course start`: PreliZ compiles and caches what the exercises call."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
import os
from pathlib import Path
import subprocess
import sys
import time

# Seconds for JupyterLab: on two cores, even a process of the lowest priority slows its launch.
HEAD_START = 8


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
    os.environ["MPLBACKEND"] = "agg"
    import preliz as pz

    truncated = pz.TruncatedNormal(0.5, 0.2, 0, 1)
    for distribution in (pz.Beta(2, 3), pz.Gamma(2, 3), truncated, pz.Normal(0, 1)):
        distribution.plot_pdf()
        for method in (distribution.cdf, distribution.ppf, distribution.pdf):
            method(0.5)
        for statistic in (distribution.mean, distribution.var, distribution.std):
            statistic()
        distribution.summary()
        if isinstance(distribution, pz.Beta):
            pz.maxent(pz.Beta(), 0.1, 0.5, 0.9)


def main(folder: Path) -> None:
    """Once for each set of versions, which a hidden file in `folder` records."""
    done = folder / ".compiled"
    versions = f"{version('preliz')} {version('numba')} {sys.version}".encode()
    if not done.exists() or done.read_bytes() != versions:
        time.sleep(HEAD_START)
        compile_all()
        done.write_bytes(versions)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    main(Path(sys.argv[1]))
