"""`course handouts`: the exercises and solutions as PDF, through pandoc and Typst."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import subprocess
import tempfile

import nbformat

from . import CourseError, build, material, paper

HERE = Path(__file__).parent


def run(out: Path) -> None:
    try:
        import pypandoc
        import typst
    except ImportError as error:
        raise CourseError(
            'this needs the "handouts" extra. In the clone, run: uv run --extra handouts course handouts '
            '(or: pip install ".[handouts]")'
        ) from error
    root, pandoc = material.root_with_solutions(), pypandoc.get_pandoc_path()
    build.run([], check=True)  # or an answer already taken out of its source could still be printed
    paths = sorted(root.glob("solutions/[0-9]*.ipynb"))
    out.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor(4) as pool:
        folder = Path(temporary)

        def convert(job: tuple[Path, str]) -> str:
            path, kind = job
            markdown = paper.markdown(nbformat.read(path, 4), folder, path.stem, solved=kind == "solution")
            command = [
                pandoc,
                "--from=gfm-tex_math_gfm-autolink_bare_uris-gfm_auto_identifiers+smart",
                "--to=typst",
                "--fail-if-warnings",
                f"--lua-filter={HERE / 'paper.lua'}",
            ]
            done = subprocess.run(command, input=markdown, cwd=folder, capture_output=True, encoding="utf-8")
            if done.returncode:
                raise CourseError(f"{path.stem}.md cannot be typeset whole: {done.stderr.strip()}")
            return done.stdout

        jobs = [(path, kind) for kind in ("exercise", "solution") for path in paths]
        print(f"Converting {len(paths)} exercises...")
        bodies = dict(zip(jobs, pool.map(convert, jobs), strict=True))
        documents = {f"{path.stem}_{kind}.pdf": [body] for (path, kind), body in bodies.items()}
        documents |= {f"{kind}s.pdf": [bodies[path, kind] for path in paths] for kind in ("exercise", "solution")}

        style, source = (HERE / "paper.typ").read_text("utf-8"), folder / "sheet.typ"
        for done, (name, parts) in enumerate(documents.items(), 1):
            source.write_text(style + "\n#pagebreak()\n".join(parts), "utf-8")
            try:
                typst.compile(source, output=out / name, root=folder, ignore_system_fonts=True)
            except typst.TypstError as error:
                raise CourseError(f"{name} cannot be typeset: {error}") from error
            print(f"[{done}/{len(documents)}] {out / name}")
