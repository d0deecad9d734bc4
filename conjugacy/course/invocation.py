"""The `course` command, written so that it works in the terminal from which we were started."""

import os
from pathlib import Path, PureWindowsPath
import re
import shlex
import shutil
import sys
import sysconfig

WINDOWS = sys.platform == "win32"


def command(*arguments: str) -> str:
    return " ".join([_program(), *map(_quoted, arguments)])


def _program() -> str:
    scripts = Path(sysconfig.get_path("scripts"))
    # `uv run` sets UV to its own path, and puts our scripts on a PATH that the terminal lacks.
    if "UV" in os.environ:
        folders = [folder for folder in os.get_exec_path() if Path(folder) != scripts]
        is_project = Path(sys.prefix).parent in (Path.cwd(), *Path.cwd().parents)
        uv = shutil.which("uv", path=os.pathsep.join(folders))
        if is_project and uv and Path(uv).resolve() == Path(os.environ["UV"]).resolve():
            return "uv run course"
    elif (found := shutil.which("course")) and Path(found).parent == scripts:
        return "course"
    return f"{_python()} -m conjugacy.course"


def _python() -> str:
    python = Path(sys.executable)
    if Path.cwd() in python.parent.parents:
        python = python.relative_to(Path.cwd())
    if WINDOWS:
        # PowerShell takes a line that begins with a quotation mark for text, and does not run it.
        path = PureWindowsPath(python)
        start = path.anchor or ".\\"
        return start + "\\".join(map(_quoted, path.relative_to(path.anchor).parts))
    return shlex.quote(str(python))


def _quoted(word: str) -> str:
    if not WINDOWS:
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"'
