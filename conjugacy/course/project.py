"""The files that make an edition an installable project."""

from collections.abc import Mapping
from datetime import UTC, datetime
import hashlib
import json
from pathlib import Path
import tomllib

from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

type Value = str | bool | list[str]
type Tables = dict[str, Mapping[str, Value]]

MATERIAL = ("exercises", "notebooks", "solutions")
COPIED = ("helpers.py", ".python-version", "environment.yml", "requirements.txt")
# Not the lecturer's own list, which may hide the solutions that an edition releases.
IGNORED = """\
my_work/
practice.json
exams/
.venv/
uv.lock
build/
dist/
*.egg-info/
__pycache__/
.ipynb_checkpoints/
"""
UV_SETTINGS = ("compile-bytecode", "link-mode", "exclude-newer")  # an index may hold a password


def code(root: Path) -> dict[str, bytes]:
    """The package, as its wheel has it, and the files that uv, conda and Binder read."""
    setup = _read(root)["tool"]["setuptools"]
    paths = [root / name for name in COPIED]
    for package in _code_packages(setup["packages"]):
        folder = root.joinpath(*package.split("."))
        for pattern in ("*.py", *setup["package-data"].get(package, [])):
            paths += sorted(folder.glob(pattern))
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    files[".gitignore"] = IGNORED.encode()
    files[".gitattributes"] = b"* -text\n"  # so that a file stays as the ledger knows it
    return files


def pyproject(root: Path, files: Mapping[str, bytes], folder: Path) -> tuple[str, bytes]:
    """The version and the pyproject.toml of the edition that has these files, in this folder."""
    source = _read(root)
    tables = _tables(source, files)
    contents = _digest(tables, files)
    version = _version(source["project"]["version"], contents, folder)
    tables["project"] = {**tables["project"], "version": version}
    tables["tool.conjugacy"] = {"contents": contents}
    return version, _toml(tables).encode()


def _read(folder: Path) -> dict:
    return tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))


def _code_packages(packages: list[str]) -> list[str]:
    return [name for name in packages if name.removeprefix("conjugacy.") not in MATERIAL]


def _tables(source: dict, files: Mapping[str, bytes]) -> Tables:
    project, setup = source["project"], source["tool"]["setuptools"]
    folders = [part for part in MATERIAL if any(name.startswith(f"{part}/") for name in files)]
    material = {f"conjugacy.{folder}": folder for folder in folders}
    pythons = project["requires-python"]
    about = {key: project[key] for key in ("name", "version", "description", "requires-python")}
    dependencies = [_only_on(pythons, dependency) for dependency in project["dependencies"]]
    data = {package: ["*.ipynb", "*.csv"] for package in material}
    uv = {key: value for key, value in source["tool"]["uv"].items() if key in UV_SETTINGS}
    # uv prefers the uv.lock of a student's first run to anything but a constraint.
    uv["constraint-dependencies"] = _pins(files["requirements.txt"])
    return {
        "build-system": source["build-system"],
        "project": {**about, "dependencies": dependencies},
        "project.optional-dependencies": project["optional-dependencies"],
        "project.scripts": project["scripts"],
        "tool.setuptools": {
            "py-modules": setup["py-modules"],
            "packages": [*_code_packages(setup["packages"]), *material],
        },
        "tool.setuptools.package-dir": {"conjugacy": "conjugacy", **material},
        "tool.setuptools.package-data": {**setup["package-data"], **data},
        "tool.uv": uv,
    }


def _pins(requirements: bytes) -> list[str]:
    """Without the comments and options that a plain `uv export` adds."""
    lines = [line.strip() for line in requirements.decode("utf-8-sig").splitlines()]
    return [line for line in lines if line and not line.startswith(("#", "-"))]


def _only_on(pythons: str, dependency: str) -> str:
    """With a wrong Python, pip then says so, and does not list every SciPy that it cannot take."""
    requirement = Requirement(dependency)
    bounds = sorted(SpecifierSet(pythons), key=str)
    conditions = [f"python_version {bound.operator} '{bound.version}'" for bound in bounds]
    if requirement.marker:
        conditions.append(f"({requirement.marker})")
    requirement.marker = Marker(" and ".join(conditions))
    return str(requirement).replace('"', "'")


def _digest(tables: Tables, files: Mapping[str, bytes]) -> str:
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    return hashlib.sha256(json.dumps([tables, digests], sort_keys=True).encode()).hexdigest()[:16]


def _version(release: str, contents: str, folder: Path) -> str:
    """The folder's version while nothing changes, and otherwise a higher one, which pip installs.

    It counts by the clock, so that it also rises when the lecturer begins a new folder.
    """
    now = int(datetime.now(UTC).strftime("%Y%m%d%H%M%S"))
    try:
        earlier = _read(folder)
        version = Version(earlier["project"]["version"])
        if earlier["tool"]["conjugacy"]["contents"] == contents:
            return str(version)
        count = max(now, (version.post or 0) + 1)
    except (FileNotFoundError, ValueError, KeyError):
        count = now  # the folder holds no edition
    return f"{Version(release).base_version}.post{count}"


def _toml(tables: Tables) -> str:
    """Strings, booleans and lists of strings are written in TOML as they are in JSON."""
    lines = ["# Written by `course publish`."]
    for title, table in tables.items():
        lines += ["", f"[{title}]"]
        for key, value in table.items():
            name = json.dumps(key) if "." in key else key
            lines.append(f"{name} = {json.dumps(value, indent=4, ensure_ascii=False)}")
    return "\n".join(lines) + "\n"
