"""Stopwatches for calls and for fresh processes."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
import subprocess
import sys
import time

ROOT = Path(__file__).resolve().parent.parent
# A child starts with its parent's peak memory, so a small process in between does the launching.
LAUNCHER = """
import subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-W", "ignore", "-c", sys.argv[1]], check=True)
print(time.perf_counter() - start)
"""
if sys.platform == "win32":
    PRINT_PEAK = "import psutil; print(psutil.Process().memory_info().peak_wset)"
else:
    UNIT = 1 if sys.platform == "darwin" else 1024
    PRINT_PEAK = f"import resource as r; print(r.getrusage(r.RUSAGE_SELF).ru_maxrss * {UNIT})"


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def medians(*calls: Callable[[], object], budget: float, warm: bool = True) -> list[float]:
    """Each call's median time. They take turns, at least once, for `budget` seconds."""
    if warm:
        for call in calls:
            call()
    rounds, end = [], time.perf_counter() + budget
    while not rounds or time.perf_counter() < end:
        rounds.append([seconds(call) for call in calls])
    return [median(times) for times in zip(*rounds, strict=True)]


def fresh(code: str) -> tuple[float, int]:
    """The seconds and the peak bytes of a new Python that runs `code`."""
    command = [sys.executable, "-c", LAUNCHER, f"{code}\n{PRINT_PEAK}"]
    peak, elapsed = subprocess.check_output(command, cwd=ROOT, text=True).split()
    return float(elapsed), int(peak)


def warm_up(folder: Path) -> None:
    """Let PreliZ compile, as `course start` has it do for `folder`."""
    command = [sys.executable, "-W", "ignore", "-m", "conjugacy.course.warm", folder]
    subprocess.run(command, check=True)
