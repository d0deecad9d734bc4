"""The command line. A missed target shows in its table, and does not change the exit status."""

import argparse
from importlib import import_module
import time

SECTIONS = ("sliders", "kernel", "functions", "grid", "problems", "reading", "commands", "waiting")


def main() -> None:
    description = "Print timings as Markdown tables."
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=description)
    known = ", ".join(SECTIONS)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{known} (default: all)")
    parser.add_argument("--quick", action="store_true", help="a smoke test, too short to quote")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)!r}; choose from {known}")
    for name in options.sections or SECTIONS:
        print(f"## {name.capitalize()}\n", flush=True)
        start = time.perf_counter()
        import_module(f"{__package__}.{name}").run(options.quick)
        print(f"This section took {time.perf_counter() - start:.0f} s.\n")


if __name__ == "__main__":
    main()
