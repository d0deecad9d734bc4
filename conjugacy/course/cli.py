"""The command line. Each command's module is imported only when it runs, so that --help is instant."""

import argparse
from importlib import import_module
import io
from pathlib import Path
import sys

from . import CourseError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="course", description="Study, teach and maintain the Conjugacy notebooks.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    start = command("start", "copy the course into your own folder, and open it in JupyterLab")
    start.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="where to work (default: my_work)")
    start.add_argument("--no-launch", dest="launch", action="store_false", help="copy only")
    start.add_argument("--newer", action="store_true", help="put changed originals beside your copies")
    start.add_argument("--solutions", action="store_true", help="copy the worked solutions too")

    present = command("present", "show a lecture as slides with live explorers")
    present.add_argument("name", metavar="NAME", help="a lecture, such as 02_beta_binomial or 2")
    for launcher in (start, present):
        launcher.add_argument("--no-browser", dest="browser", action="store_false", help="print the address only")
        launcher.add_argument("--port", type=int, help="serve on this port of localhost")

    handouts = command("handouts", "write the exercises and the solutions as PDF")
    handouts.add_argument("--out", type=Path, default=Path("handouts"), metavar="DIR", help="default: handouts")

    overview = command("overview", "count the verdicts in handed-in notebooks, without running them")
    overview.add_argument("folder", type=Path, metavar="FOLDER")

    build = command("build", "make the notebooks from their Markdown sources")
    build.add_argument("names", nargs="*", metavar="NAME", help="only sources whose name begins like this")
    build.add_argument("--check", action="store_true", help="write nothing; fail if a notebook is stale")
    return parser


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a file's name may not fit the terminal's encoding
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    options = vars(_parser().parse_args(argv))
    name = options.pop("command")
    # jsonschema imports this if it can, to check a format that Jupyter's schemas never use. That takes over a second.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        import_module(f"{__package__}.{name}").run(**options)
    except (CourseError, OSError) as error:
        print(f"course {name}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
