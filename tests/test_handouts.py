"""The PDFs hold all of the material, typeset, and the exercise sheets none of the answers."""

import base64
import io
from pathlib import Path
import re
import sys
import unicodedata

import nbformat
from nbformat import v4
from PIL import Image
import pytest

from conjugacy.course import CourseError, cells, cli, handouts
from conjugacy.course.pdf import Typesetter

SOLUTIONS = sorted((Path(__file__).parents[1] / "solutions").glob("[0-9]*.ipynb"))
KINDS = ("exercise", "solution")
FORMULA = re.compile(r"(?<!\\)(?:\$\$.+?\$\$|\$.+?\$)", re.DOTALL)
BREAK = re.compile(r"\n|```\w*|<summary>.*?</summary>|</?details>|\]\(.*?\)|^\d+\. ")
each_exercise = pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
each_kind = pytest.mark.parametrize("kind", KINDS)


def letters(text):
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))


def phrases(markdown):
    """The stretches of plain prose between formulas, tags and links, as letters and digits."""
    pieces = BREAK.split(FORMULA.sub("\n", markdown))
    return [letters(piece) for piece in pieces if letters(piece)]


def shown(path, kind):
    return [
        cell
        for cell in nbformat.read(path, 4).cells
        if "setup" not in cells.tags(cell)
        and (kind == "solution" or cells.is_on_exercise_sheet(cell))
    ]


def prose(path, kind):
    text = "\n".join(cell.source for cell in shown(path, kind) if cell.cell_type == "markdown")
    if kind == "exercise":
        return re.sub(r"<details><summary>(?!Hint).*?</details>", "", text, flags=re.DOTALL)
    return text.replace("# Exercise", "# Solution to exercise", 1)


class Sheet:
    def __init__(self, reader):
        self.reader = reader
        self.text = "\n".join(
            page.extract_text().rstrip().removesuffix(str(i))
            for i, page in enumerate(reader.pages, 1)
        )
        self.letters = letters(self.text)

    def count(self, tag):
        """How many elements of the PDF's structure tree have this tag."""

        def within(node):
            node = node.get_object()
            if isinstance(node, list):
                return sum(map(within, node))
            if not isinstance(node, dict) or "/K" not in node:
                return 0
            own = 1 if node.get("/S") == tag else 0
            return own + within(node["/K"])

        return within(self.reader.root_object["/StructTreeRoot"])


@pytest.fixture(scope="module")
def extra():
    for module in ("pypandoc", "typst"):
        pytest.importorskip(module, reason='needs the "handouts" extra')


@pytest.fixture(scope="module")
def sheets(extra, tmp_path_factory):
    pypdf = pytest.importorskip("pypdf", reason='needs the "dev" group')
    out = tmp_path_factory.mktemp("handouts")
    assert cli.main(["handouts", "--out", str(out)]) == 0
    return {path.stem: Sheet(pypdf.PdfReader(path)) for path in out.glob("*.pdf")}


def test_there_is_a_pair_per_exercise_and_a_book_of_each_kind(sheets):
    pairs = {f"{path.stem}_{kind}" for path in SOLUTIONS for kind in KINDS}
    assert set(sheets) == {"exercises", "solutions", "formulas"} | pairs
    for kind in KINDS:
        singles = [sheets[f"{path.stem}_{kind}"].letters for path in SOLUTIONS]
        assert sheets[f"{kind}s"].letters == "".join(singles)


@each_exercise
@each_kind
def test_every_heading_sentence_and_figure_arrives(sheets, path, kind):
    sheet = sheets[f"{path.stem}_{kind}"]
    assert [phrase for phrase in phrases(prose(path, kind)) if phrase not in sheet.letters] == []
    outputs = [output for cell in shown(path, kind) for output in cell.get("outputs", [])]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert sheet.count("/Figure") == len(pictures)


@each_exercise
@each_kind
def test_hints_come_last(sheets, path, kind):
    body, _, end = sheets[f"{path.stem}_{kind}"].text.partition("\nHints\n")
    hints = re.findall(r"<summary>Hint.*?</summary>(.*?)</details>", prose(path, kind), re.DOTALL)
    assert len(re.findall(r"[Hh]int ?\d?\.", end)) == len(hints)
    assert len(hints) == prose(path, kind).count("<summary>Hint")
    assert all(phrase in letters(end) for hint in hints for phrase in phrases(hint))
    assert "Hint" not in body


@each_exercise
@each_kind
def test_formulas_are_typeset(sheets, path, kind):
    sheet = sheets[f"{path.stem}_{kind}"]
    assert not re.search(r"\\[a-zA-Z]{2}", sheet.text)
    assert sheet.text.count("$") == prose(path, kind).count(r"\$")
    assert sheet.count("/Formula") == len(FORMULA.findall(prose(path, kind)))


@each_exercise
def test_the_exercise_sheet_holds_no_answer(sheets, path):
    public = letters("".join(cell.source for cell in shown(path, "exercise")))
    answers = [
        phrase
        for cell in shown(path, "solution")
        if cells.is_secret(cell)
        for phrase in phrases(re.sub(r"(?m)^def .*", "", cell.source))
        if len(phrase) > 15 and phrase not in public
    ]
    sheet = sheets[f"{path.stem}_exercise"]
    assert answers
    assert [answer for answer in answers if answer in sheet.letters] == []
    assert "A good answer" not in sheet.text


def lowest_text(page):
    """How far down its page the text reaches, from 0 to 1, without the page's number."""
    heights = []

    def note(text, page_matrix, text_matrix, *_):
        if text.strip():
            heights.append(text_matrix[5] * page_matrix[3] + page_matrix[5])

    page.extract_text(visitor_text=note)
    return 1 - sorted(heights)[1] / page.mediabox.height


def test_no_page_is_nearly_empty(sheets):
    nearly_empty = [
        (name, number)
        for name, sheet in sheets.items()
        for number, page in enumerate(sheet.reader.pages, 1)
        if lowest_text(page) < 0.3
    ]
    assert nearly_empty == []


def test_a_question_stays_with_its_choices_wherever_the_page_ends(extra, tmp_path):
    pypdf = pytest.importorskip("pypdf", reason='needs the "dev" group')
    typesetter = Typesetter(tmp_path, "handouts")
    task = f"**Task.** {'Think. ' * 30}Which?\n\n- **a.** This.\n- **b.** That."
    question = typesetter.convert(task, "question.md")
    parts = [f"Above.\n#v({gap}pt)\n\n{question}" for gap in range(600, 700, 10)]
    pdf = pypdf.PdfReader(io.BytesIO(typesetter.pdf(parts, "questions.pdf")))
    pages = [page.extract_text() for page in pdf.pages]
    assert len(parts) < len(pages) < 2 * len(parts)  # some fit their first page, and some do not
    assert all(("Task." in text) == ("That." in text) for text in pages)


def test_checks_and_set_up_are_left_out(sheets):
    unwanted = r"check\(|import preliz|import matplotlib|explore_\w+\(|(?<!Your update): correct\."
    for sheet in sheets.values():
        assert not re.search(unwanted, sheet.text)


def test_a_function_to_write_shows_its_arguments(sheets):
    assert "def prior_weight(sd, sigma, n):" in sheets["09_normal_normal_exercise"].text


@pytest.mark.parametrize(
    "markdown",
    [
        "Some <b>bold</b> text.",
        "<table><tr><td>1</td></tr></table>",
        r"\begin{align} a &= b \end{align}",
    ],
)
def test_what_paper_would_lose_is_refused(extra, markdown, tmp_path):
    with pytest.raises(CourseError, match="odd.md.*no form for paper"):
        Typesetter(tmp_path, "handouts").convert(markdown, "odd.md")


def test_only_our_own_files_are_replaced_or_removed(extra, clone, capsys):
    def keep_only(*numbers):
        for path in [*clone.glob("solutions/[0-9]*"), *clone.glob("exercises/[0-9]*")]:
            if not path.name.startswith(numbers):
                path.unlink()

    keep_only("01", "02")
    hers = clone / "handouts/solutions.pdf"
    hers.parent.mkdir()
    hers.write_text("her own solutions")
    assert cli.main(["handouts"]) == 1
    assert "solutions.pdf" in capsys.readouterr().err
    assert list(hers.parent.iterdir()) == [hers] and hers.read_text() == "her own solutions"

    hers = hers.rename(hers.with_name("02_hers.pdf"))
    assert cli.main(["handouts"]) == 0
    keep_only("01")
    assert cli.main(["handouts"]) == 0
    assert list(hers.parent.glob("02*")) == [hers]


def test_a_stale_notebook_is_not_printed(extra, clone, capsys):
    with (clone / "solutions/09_normal_normal.md").open("a") as source:
        source.write("More.\n")
    assert cli.main(["handouts"]) == 1
    assert "run `course build`" in capsys.readouterr().err and not list(clone.rglob("*.pdf"))


def test_the_missing_extra_says_how_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert cli.main(["handouts", "--out", str(tmp_path)]) == 1
    assert "uv run --extra handouts course handouts" in capsys.readouterr().err


def test_a_lecturers_file_name_and_printed_text_stay_as_they_are(extra, tmp_path):
    pypdf = pytest.importorskip("pypdf", reason='needs the "dev" group')
    png = io.BytesIO()
    Image.new("RGB", (20, 20)).save(png, "png")
    data = {"image/png": base64.b64encode(png.getvalue()).decode()}
    outputs = [
        v4.new_output("display_data", data, metadata={"image/png": {"alt": "a square"}}),
        v4.new_output("stream", name="stdout", text="<5% sprout\n```\n**still printed**\n"),
    ]
    name = "51_Säen (my own"
    (tmp_path / "solutions").mkdir()
    notebook = v4.new_notebook(cells=[v4.new_code_cell("sow()", outputs=outputs)])
    nbformat.write(notebook, tmp_path / "solutions" / f"{name}.ipynb")
    reader = pypdf.PdfReader(io.BytesIO(handouts.typeset(tmp_path, [name], [])["exercises.pdf"]))
    sheet = Sheet(reader)
    assert sheet.count("/Figure") == 1
    assert "<5% sprout" in sheet.text and "**still printed**" in sheet.text


def test_a_sheet_has_no_date_which_would_change_it_in_each_edition(sheets):
    assert sheets["formulas"].reader.metadata.creation_date is None
