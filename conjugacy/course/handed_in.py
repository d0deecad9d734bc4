"""The files that a class handed in, from folders and zips. Zips are read in memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
import io
from pathlib import Path, PureWindowsPath
import zipfile
import zlib

from . import CourseError

MOST_FILE_BYTES = 100_000_000
MOST_UNPACKED_BYTES = 2_000_000_000  # of one zip, with the zips inside it
MOST_ZIP_ENTRIES = 100_000  # likewise
MOST_ZIP_DEPTH = 3  # the platform's zip, a student's zip in it, and one to spare
TOO_LARGE = f"larger than {MOST_FILE_BYTES // 10**6} MB"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
ENCRYPTED = 0x1  # a flag of the zip format


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass
class _Allowance:
    """What one zip may still unpack."""

    size: int = MOST_UNPACKED_BYTES
    entries: int = MOST_ZIP_ENTRIES


def files(place: Path) -> Iterator[File | Skipped]:
    """Every file in a folder or a zip, one at a time, but for hidden ones such as checkpoints."""
    if place.is_dir():
        return _in_folder(place)
    if not place.exists():
        raise CourseError(f"there is no folder or file {place}.")
    if place.is_file() and zipfile.is_zipfile(place):  # whatever a browser has called it
        return _in_zip(place, place.name, _Allowance(), depth=1)
    return _on_disk(place, place.name)


def _is_zip_name(name: str) -> bool:
    """By name, since Word and Excel files are zips too."""
    return name.lower().endswith(".zip")


def _is_hidden(parts: Sequence[str]) -> bool:
    return any(part.startswith(".") and part != ".." for part in parts)


def _in_folder(folder: Path) -> Iterator[File | Skipped]:
    for parent, folders, names in folder.walk():
        folders[:] = sorted(name for name in folders if not _is_hidden([name]))
        for name in sorted(names):
            if not _is_hidden([name]):
                path = parent / name
                yield from _on_disk(path, path.relative_to(folder).as_posix())


def _on_disk(path: Path, name: str) -> Iterator[File | Skipped]:
    try:
        if not path.is_file():
            yield Skipped(name, "not an ordinary file")
        elif _is_zip_name(name):
            yield from _in_zip(path, name, _Allowance(), depth=1)
        elif path.stat().st_size > MOST_FILE_BYTES:
            yield Skipped(name, TOO_LARGE)
        else:
            yield File(name, path.read_bytes())
    except OSError as error:
        yield Skipped(name, f"it cannot be opened ({error.strerror})")


def _in_zip(
    source: Path | io.BytesIO, name: str, allowance: _Allowance, depth: int
) -> Iterator[File | Skipped]:
    try:
        archive = zipfile.ZipFile(source)
    except ZIP_ERRORS as error:
        yield Skipped(name, f"it cannot be opened as a zip ({error})")
        return
    with archive:
        entries = [entry for entry in archive.infolist() if _is_visible_file(entry)]
        size = sum(entry.file_size for entry in entries if entry.file_size <= MOST_FILE_BYTES)
        if size > allowance.size or len(entries) > allowance.entries:
            limits = f"{MOST_UNPACKED_BYTES // 10**9} GB or {MOST_ZIP_ENTRIES:,} files"
            yield Skipped(name, f"the zip unpacks to more than {limits}")
            return
        allowance.size -= size
        allowance.entries -= len(entries)
        for entry in entries:
            found = _unpacked(archive, entry, f"{name}/{entry.filename}")
            if isinstance(found, Skipped) or not _is_zip_name(found.name):
                yield found
            elif depth == MOST_ZIP_DEPTH:
                yield Skipped(found.name, f"zips are read only {MOST_ZIP_DEPTH} deep")
            else:
                yield from _in_zip(io.BytesIO(found.content), found.name, allowance, depth + 1)


def _is_visible_file(entry: zipfile.ZipInfo) -> bool:
    parts = PureWindowsPath(entry.filename).parts  # splits at either kind of slash
    return not entry.is_dir() and not _is_hidden(parts)


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> File | Skipped:
    if entry.file_size > MOST_FILE_BYTES:
        return Skipped(name, TOO_LARGE)
    if entry.flag_bits & ENCRYPTED:
        return Skipped(name, "it needs a password")
    # With other methods, zipfile unpacks all that it reads, whatever size was declared.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Skipped(name, "it is packed by an unusual method; unpack the zip first")
    try:
        with archive.open(entry) as stream:
            return File(name, stream.read(entry.file_size))
    except ZIP_ERRORS:
        return Skipped(name, "the zip is damaged there")
