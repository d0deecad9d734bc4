"""What this machine has executed, so that the build need not run it again."""

import hashlib
from importlib.metadata import version
import json
from pathlib import Path

from . import freshness, material

FILE = ".build-cache.json"  # ignored by git
LIBRARIES = ("numpy", "scipy", "matplotlib", "preliz")


class Cache:
    """For each source, a stamp of its notebooks and of the code and libraries that ran them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        inputs = [root / "helpers.py", *root.glob("conjugacy/**/*.py")]
        for folder in freshness.SOURCE_FOLDER_OF:
            inputs += root.glob(f"{folder}/*.csv")
        self.basis = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
        for path in sorted(inputs):
            self.basis.update(path.read_bytes())
        try:
            self.stamps = dict(json.loads((root / FILE).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):  # losing it costs only time
            self.stamps = {}

    def has(self, source: Path) -> bool:
        return self.stamps.get(self._key(source)) == self._stamp(source)

    def add(self, source: Path) -> None:
        self.stamps[self._key(source)] = self._stamp(source)

    def save(self) -> None:
        material.write_whole(self.root / FILE, json.dumps(self.stamps, indent=1).encode())

    def _key(self, source: Path) -> str:
        return source.relative_to(self.root).as_posix()

    def _stamp(self, source: Path) -> str:
        stamp = self.basis.copy()
        for path in freshness.built_from(source):  # each holds the fingerprints of its sources
            stamp.update(path.read_bytes())
        return stamp.hexdigest()
