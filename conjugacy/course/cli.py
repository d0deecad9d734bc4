"""The command line. A command's module is imported only when it runs, so --help is instant."""

import argparse
from importlib import import_module
import io
import os
from pathlib import Path
import sys

from . import CourseError

SERVERS = ("start", "present")  # Ctrl+C is their usual end


def _parser() -> argparse.ArgumentParser:
    description = "Study, teach and maintain the Conjugacy notebooks."
    parser = argparse.ArgumentParser(prog="course", description=description)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose, add_options in (
        ("start", "copy the course into your own folder, and open it in JupyterLab", _start),
        ("present", "show a lecture as slides with live explorers", _present),
        ("publish", "write a student edition, to push to a git host or to zip", _publish),
        ("handouts", "write the exercises and the solutions as PDF", _handouts),
        ("exam", "write a mock exam with fresh numbers, and its key, as PDF", _exam),
        ("overview", "count the verdicts in handed-in notebooks, without running them", _overview),
        ("build", "make the notebooks from their Markdown sources", _build),
    ):
        add_options(commands.add_parser(name, help=purpose, description=purpose))
    return parser


def _path(typed: str) -> Path:
    """Windows' shells leave a ~ to the program, and so does any shell within quotation marks."""
    return Path(os.path.expanduser(typed))


def _start(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", type=_path, metavar="FOLDER", help="where to work (default: my_work)")
    add("--no-launch", dest="launch", action="store_false", help="copy only")
    add("--newer", action="store_true", help=argparse.SUPPRESS)  # every start does this now
    add("--solutions", action="store_true", help="copy the worked solutions too")
    _server(parser)


def _present(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a lecture, such as 02_beta_binomial or 2")
    _server(parser)


def _server(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--no-browser", dest="browser", action="store_false", help="print the address only")
    add("--port", type=int, help="serve on this port of localhost")


def _publish(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=_path, metavar="DIR", help="the edition's folder")
    add("--url", metavar="GIT_URL", help="where you will push it; adds copies for Google Colab")
    add("--only", metavar="1,2,5", help="these exercises, and those they continue (default: all)")
    add("--solutions", metavar="1,2", help="release these solutions (default: none)")


def _handouts(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=_path, default=Path("handouts"), metavar="DIR", help="default: handouts")


def _exam(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--topics", nargs="+", default=[], help="topics, kinds or chapter numbers (default: all)")
    add("--minutes", type=int, default=60, help="default: 60")
    add("--variants", type=int, default=1, metavar="N", help="papers that differ in their numbers")
    add("--seed", metavar="S", help="default: a secret one, printed on the key")
    add("--out", type=_path, metavar="DIR", help="default: a new folder in exams")


def _overview(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=_path, metavar="FOLDER", help="a folder, a zip or a notebook"
    )


def _build(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="only sources that begin so, such as 2 or 51")
    add("--check", action="store_true", help="write nothing; fail if a notebook is stale")


def _skip_slow_optional_import() -> None:
    """Save the second that rfc3987_syntax takes to build its grammar whenever Jupyter loads.

    jsonschema imports it if it can, for the "iri" formats, which Jupyter's schemas never use.
    jsonschema has no switch for that. None in `sys.modules` is Python's documented way to make an
    import fail, and jsonschema then does without.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file's name may not fit the terminal's encoding.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    known, unknown = _parser().parse_known_args(argv)
    options = vars(known)
    name = options.pop("command")
    if unknown:  # argparse would answer with the list of commands, and not of this one's options
        _complain(name, f"{' '.join(unknown)} was not understood. See: course {name} --help")
        return 2
    options.pop("newer", None)
    _skip_slow_optional_import()
    try:
        import_module(f"{__package__}.{name}").run(**options)
    except CourseError as error:
        _complain(name, str(error))
        return 1
    except OSError as error:
        path = error.filename2 or error.filename  # of a file that is replaced, the lasting name
        _complain(name, f"{path}: {error.strerror}." if path else str(error))
        return 1
    except KeyboardInterrupt:
        if name not in SERVERS:
            _complain(name, "stopped before it had finished. You can run it again.")
        return 130
    return 0


def _complain(command: str, message: str) -> None:
    print(f"course {command}: {message}", file=sys.stderr)
