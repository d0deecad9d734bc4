"""Tables as people save them give the right numbers, or an error that names the cause."""

import datetime
from pathlib import Path
import zipfile

import numpy as np
import openpyxl
import pytest

from conjugacy.files import sheets
from conjugacy.files.columns import read_column, read_names

PLAIN = "station,weeks,rentals\nZürich HB,52,1240\nMarket,12.5,140\n"
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
ROWS = [["station", "weeks", "rentals"], ["Zürich HB", 52, 1240], ["Market", 12.5, 140]]


@pytest.fixture
def save(tmp_path):
    def save(content, encoding="utf-8"):
        if isinstance(content, str):
            (path := tmp_path / "data.csv").write_bytes(content.encode(encoding))
            return path
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in (content if isinstance(content, dict) else {"Data": content}).items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(path := tmp_path / "data.xlsx")
        return path

    return save


def assert_stations(path):
    assert read_names(path, "station") == ["Zürich HB", "Market"]
    assert read_column(path, "weeks").tolist() == [52, 12.5]
    assert read_column(path, "rentals").tolist() == [1240, 140]


FORMS = {
    "commas": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": GERMAN,
    "quoted decimal commas": PLAIN.replace("12.5", '"12,5"'),
    "tabs": PLAIN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "separator line": "sep=;\n" + GERMAN,
    "title": "Bikes, by station\n\n" + GERMAN,
    "title that names a column": "Rentals,,\n" + PLAIN,
    "empty rows": PLAIN.replace("\n", "\n,,\n\n"),
    "header case and spaces": PLAIN.replace("weeks,rentals", " Weeks ,RENTALS\xa0"),
    "units": PLAIN.replace("rentals\n", "rentals\n,(weeks),-\n"),
    "total and mean": PLAIN + "Total,64.5,1380\nAverage,32.25,690\n",
    "fence": f"```csv\n{PLAIN}```\n",
    "odd spelling of a name": PLAIN.replace("ürich ", "u\u0308rich\xa0"),
    "thousands with commas": PLAIN.replace("1240", '"1,240"'),
    "thousands with points": GERMAN.replace("1240", "1.240"),
    "thousands with spaces": GERMAN.replace("1240", "1\u202f240"),
    "thousands with apostrophes": PLAIN.replace("1240", "1’240"),
    "xlsx": ROWS,
    "xlsx with title and margin": [["Bikes"], [], *([None, *row] for row in ROWS), [], [None, "Total", 64.5, 1380]],
    "xlsx with numbers as text": [[str(cell) for cell in row] for row in ROWS],
    "xlsx with notes first": {"Notes": [["Counted in May"]], "Data": ROWS},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(save, form):
    assert_stations(save(FORMS[form]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "windows-1252", "utf-16"])
def test_excels_encodings(save, encoding):
    assert_stations(save(GERMAN, encoding))


@pytest.mark.parametrize("text", ["x\n1\n2\n3\n", "a,x\nA,1\nB,2\nC,3\n", "a,x\nA,1\n,2\n,3\n"])
def test_a_last_value_that_happens_to_be_the_sum_is_data(save, text):
    assert read_column(save(text), "x").tolist() == [1, 2, 3]


def test_the_courses_own_file():
    path = Path(__file__).parents[1] / "notebooks" / "bike_stations.csv"
    assert read_column(path, "weeks").tolist() == [52, 52, 40, 26, 26, 12.5, 8, 3, 1.5]


@pytest.mark.parametrize("text", ["x\n1.5\n-2\n", "x\n1,5\n-2\n", "Readings\n\nx\n1,5\n\n−2"])
def test_a_single_column(save, text):
    assert read_column(save(text), "x").tolist() == [1.5, -2]


@pytest.mark.parametrize("missing", ["NA", "n/a", "", " ", "#N/A", "-"])
def test_missing_values_keep_the_columns_aligned(save, missing):
    rows = [["k", "n"], [1, missing], [], [missing, 20], [3, 30]]
    for path in save(rows), save("\n".join(",".join(map(str, row)) for row in rows)):
        np.testing.assert_array_equal(read_column(path, "k"), [1, np.nan, 3])
        np.testing.assert_array_equal(read_column(path, "n"), [np.nan, 20, 30])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Bikes\nstation;weeks\nLido;1,5\n", "no column 'x'. Its columns: 'station', 'weeks'"),
        (ROWS, "Its columns: 'station', 'weeks', 'rentals'"),
        ("Title\nx,y\n1,2\n\nfew,3\n", "Row 5 .* 'few' .* not a number"),
        ([["x"], [1], [True]], "Row 3 .* not a number"),
        ([["x"], [datetime.date(2024, 5, 1)]], "Row 2 .* not a number"),
        ("x\n1e999\n", "Row 2 .* not a number"),
        ("x;y\n1,5;1\n2.5;1\n", "Row 3 .* decimal mark"),
        ("x\ta\tb\n1,240\t0,5\t12.03\n", "Row 2 .* ambiguous"),
        ("x,y\n1,5,2\n", "Row 2 .* 3 cells, but the header has 2"),
        ("x,x\n1,2\n", "several columns"),
        ("a,x\nA,1\nTotal,1\nB,2\n", "row 3 looks like a total"),
        ("a,x\nA,1\nB,2\n,3\n", "row 4 has no label, and its 'x' is the sum"),
        ([[None, "a", "x"], [None, "A", 1], [None, "B", 2], [None, None, 3]], "row 4 has no label"),
        ('a,x\n"A,1\nB,2\n', "unclosed quotation mark"),
        ("x,y\n", "no rows below"),
        ("x,y\nNA,1\n", "holds no numbers"),
        ("", "no row of headings"),
    ],
)
def test_errors_name_the_cause(save, content, message):
    with pytest.raises(ValueError, match=message):
        read_column(save(content), "x")


@pytest.mark.parametrize(
    ("content", "with_point", "with_comma"),
    [
        ("x\n1,240\n", 1240, 1.24),
        ('x,y\n"1,240",1\n', 1240, 1.24),
        ("x;y\n1.240;1\n", 1.24, 1240),
        ([["x"], ["1.240"]], 1.24, 1240),
    ],
)
def test_an_ambiguous_mark_needs_the_option(save, content, with_point, with_comma):
    path = save(content)
    with pytest.raises(ValueError, match="Row 2 .* ambiguous.* decimal="):
        read_column(path, "x")
    assert [read_column(path, "x", decimal=mark)[0] for mark in ".,"] == [with_point, with_comma]


def test_an_ambiguous_sheet_needs_the_option(save):
    path = save({"May": [["x"], [1]], "June": [["x"], [2]]})
    with pytest.raises(ValueError, match="ambiguous.* sheet="):
        read_column(path, "x")
    with pytest.raises(ValueError, match="Its sheets: 'May', 'June'"):
        read_column(path, "x", sheet="July")
    assert read_column(path, "x", sheet="june").tolist() == [2]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.xlsx", b"x\n1\n", "no xlsx workbook"), ("a.xls", b"", "Save it as xlsx"), ("a.csv", b"PK\0\0", "not a text")],
)
def test_other_formats_are_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_column(tmp_path / name, "x")


def test_a_large_file_is_refused_unread(tmp_path, monkeypatch):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(50_000_001)
    monkeypatch.setattr(Path, "read_bytes", lambda _: pytest.fail("read"))
    with pytest.raises(ValueError, match="the limit is 50 MB"):
        read_column(path, "x")


def test_a_workbook_that_unpacks_too_far_is_refused_unopened(save, monkeypatch):
    path = save(ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(3_000_000))
    monkeypatch.setattr(sheets, "MOST_UNPACKED_BYTES", 2_000_000)
    monkeypatch.setattr(openpyxl, "load_workbook", lambda *_, **__: pytest.fail("opened"))
    with pytest.raises(ValueError, match="unpacks to 3 MB; the limit is 2 MB"):
        read_column(path, "weeks")
