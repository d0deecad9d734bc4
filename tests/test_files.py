"""Tables as people save them give the right numbers, or an error that names the cause."""

import datetime
from pathlib import Path
import zipfile

import numpy as np
import openpyxl
import pytest

from conjugacy.files import text_files, workbooks
from conjugacy.files.columns import read_column, read_names

from .conftest import skip_where_calamine_cannot_load

PLAIN = "station,weeks,rentals\nZürich HB,52,1240\nMarket,12.5,140\n"
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
ROWS = [["station", "weeks", "rentals"], ["Zürich HB", 52, 1240], ["Market", 12.5, 140]]


@pytest.fixture(params=["short", "long"])
def save(request, tmp_path, monkeypatch):
    """Saves a text or a workbook. Each test runs twice, since long texts have another parser."""
    if request.param == "long":
        monkeypatch.setattr(text_files, "LONG_TEXT", 0)

    def save(content, encoding="utf-8"):
        if isinstance(content, str):
            (path := tmp_path / "data.csv").write_bytes(content.encode(encoding))
            return path
        skip_where_calamine_cannot_load()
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
    "header repeated": PLAIN.replace("Market", "\nstation,weeks,rentals\nMarket"),
    "facts above": "weeks,52\nyear,2024\n\n" + PLAIN,
    "source below": PLAIN + "Source: the town\n",
    "source with a comma below": PLAIN + "\nQuelle: Stadt, 2024\n",
    "footnote below": PLAIN + "* closed in winter,,\n",
    "short note below": PLAIN + ",,\nProvisional,,\n",
    "second table": PLAIN + "\nCosts\nitem,price,number\ntyre,12,40\n",
    "narrower second table": PLAIN + "\nitem,price\ntyre,12\n",
    "wider second table": PLAIN + "\nstation,2022,2023,2024\nLido,1,2,3\n",
    "separator at the end of rows": PLAIN.replace("0\n", "0,\n"),
    "double spacing": PLAIN.replace("\n", "\r\r\n"),
    "Markdown": "|station|weeks|rentals|\n|---|---|---|\n|Zürich HB|52|1240|\n|Market|12.5|140|\n",
    "Markdown, aligned": "station|weeks|rentals\n:--|--:|--:\nZürich HB|52|1240\nMarket|12.5|140",
    "psql": "station|weeks|rentals\n---+---+---\nZürich HB|52|1240\nMarket|12.5|140\n(2 rows)",
    "xlsx with an uncalculated total": [*ROWS, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]],
    "xlsx": ROWS,
    "xlsx with title and margin": [
        ["Bikes"],
        [],
        *([None, *row] for row in ROWS),
        [],
        [None, "Total", 64.5, 1380],
    ],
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


@pytest.mark.parametrize("missing", ["NA", "n/a", "", " ", "#N/A", "-", ":", "..", "n.a."])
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
        ("x\ta\tb\n1,240\t0,5\t0.25\n", "Row 2 .* ambiguous"),
        ("day;x\n12.03;1.240\n13.03;800\n", "Row 2 .* ambiguous"),
        ("day\tx\n3.2024\t1.240\n4.2024\t1.800\n", "Row 2 .* ambiguous"),
        ("no;x\n1.;1.240\n2.;800\n", "Row 2 .* ambiguous"),
        ("no;x\n1.1;1.240\n1.2;800\n", "Row 2 .* ambiguous"),
        ("a,x\nA,75\nB,2.300\n", "Row 3 .* ambiguous"),
        ("a;x\nA;75\nB;2,300\n", "Row 3 .* ambiguous"),
        ("a,x\nA,7\nB,3¹\n", "Row 3 .* not a number"),
        ("a,x\nA,7\nB,1½\n", "Row 3 .* not a number"),
        ("a,x\nA,7\nB,no\n", "Row 3 .* not a number"),
        ("a,x\nA,7\n\nB,closed\nC,4\nD,5\n", "Row 4 .* not a number"),
        ("a,x\nA,1,5\nB,2,5\n", "Row 2 .* 3 cells"),
        ("a,b\nA,1\nx,2\nB,3\n", "no column 'x'"),
        ("a,bed x\nA,1 2\n", "no column 'x'"),
        ("ward name x k\nSt Mary 10 2\nPark 20 5\n", "Row 3 .* fewer cells .* semicolons"),
        ("ward name x\nMary 10\nPark 20\n", "no column 'x'.* semicolons"),
        ("a;x\nA;WAHR\nB;FALSCH\n", "Row 2 .* replace each yes with 1 and each no with 0"),
        ("a,x\nA,Y\nB,N\n", "Row 2 .* replace each yes with 1 and each no with 0"),
        ('a,x\n"A,1\nB,2\n"C,3\n', "Row 2 .* unclosed quotation mark"),
        ([["a", "x"], ["A", 1], ["B", "=1+1"], ["C", 7]], "Row 3 .* formula with no saved value"),
        ([["x"], [1], ["=1+1"]], "Row 3 .* formula with no saved value"),
        ([["a", "x"], ["A", 1], ["B", "#DIV/0!"]], "Row 3 .*#DIV/0!.* not a number"),
        ("x,y\n1,5,2\n", "Row 2 .* 3 cells, but the header has 2"),
        ("x,x\n1,2\n", "several columns"),
        ("a,x\nA,1\nTotal,1\nB,2\n", "row 3 looks like a total"),
        ("a,x\nA,1\nB,2\n,3\n", "row 4 has no label, and it is the sum"),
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
    remedy = f'decimal="." if it means {with_point}, or decimal="," if it means {with_comma}'
    with pytest.raises(ValueError, match=f"Row 2 .* ambiguous.* {remedy}"):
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
    [
        ("a.xlsx", b"x\n1\n", "no workbook"),
        ("a.xlsb", b"", "Save it as xlsx"),
        ("a.csv", b"PK\0\0", "not a text"),
    ],
)
def test_other_formats_are_refused(tmp_path, name, content, message):
    if name.endswith(".xlsx"):
        skip_where_calamine_cannot_load()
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
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 2_000_000)
    monkeypatch.delattr(workbooks.workbook_xml, "survey")
    with pytest.raises(ValueError, match="unpacks to 3 MB; the limit is 2 MB"):
        read_column(path, "weeks")


R_TABLES = {
    "write.table": '"0" "1"\n"A" 1 240\n"B" 0 1\n"C" 7 5\n',
    "write.table with tabs": '"0"\t"1"\n"A"\t1\t240\n"B"\t0\t1\n"C"\t7\t5\n',
    "write.table with commas": '"0","1"\n"1",1,240\n"2",0,1\n"3",7,5\n',
    "write.table unquoted": "0\t1\nA\t1\t240\nB\t0\t1\nC\t7\t5\n",
    "write.table of one column": '"1"\n"1" 240\n"2" 1\n"3" 5\n',
    "write.table with empty remarks": '"0"\t"1"\t"note"\n"1"\t1\t240\t\n"2"\t0\t1\t\n"3"\t7\t5\t\n',
    "write.csv": '"","0","1"\n"0",1,240\n"1",0,1\n"2",7,5\n',
    "write.csv2": '"";"0";"1"\n"A";1;240\n"B";0;1\n"C";7;5\n',
    "no row names": '"0","1"\n1,240\n0,1\n7,5\n',
    "addmargins": '"0" "1" "Sum"\n"A" 1 240 241\n"B" 0 1 1\n"C" 7 5 12\n"Sum" 8 246 254\n',
}


@pytest.mark.parametrize("form", R_TABLES)
def test_tables_from_r(save, form):
    assert read_column(save(R_TABLES[form]), "1").tolist() == [240, 1, 5]


@pytest.mark.parametrize(("separator", "corner"), [(",", '"",'), ("\t", ""), (" ", "")])
def test_random_cross_tables_give_the_column_asked_for(save, separator, corner):
    rng = np.random.default_rng(1)
    for counts in rng.integers(0, 6, (15, 4, 3)):
        lines = [corner + separator.join(['"0"', '"1"', '"2"'])]
        lines += [separator.join(map(str, [f'"{i}"', *row])) for i, row in enumerate(counts)]
        path = save("\n".join(lines))
        for place in range(3):
            assert read_column(path, str(place)).tolist() == counts[:, place].tolist()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a,x\nA,FALSE\nB,True\nC,NA\n", [0, 1, np.nan]),
        ("a,x\nA,FALSE\nB,TRUE\n", [0, 1]),
        ("a,x\nA,Yes\nB,no\nC,yes\nTotal,2\n", [1, 0, 1]),
        ([["x"], [True], [False]], [1, 0]),
        ('a,x,note\nA,1,wet\nB,5,"\nC,9,"\nD,2,"\n', [1, 5, 9, 2]),
        ('a,x\nA,1\n",5\n",9\nB,2\n', [1, 5, 9, 2]),
        ('a,x,note\nA,1,"\nwet"\n"B\n",5,","\n', [1, 5]),
        ('a,x\n5" pipe,1\n"The" Lido,7\n', [1, 7]),
        ("  a   x\n0  A   4\n1  B  11\n", [4, 11]),
        ("a,x\nA,4\nB,\n", [4, np.nan]),
        ("day;x;y\n12.03;1.240;0,5\n13.03;800;2\n", [1240, 800]),
        ("a,x\nA,1.250\nB,3.000\n", [1.25, 3]),
        ("a,x\nA,1.125\nB,3\n", [1.125, 3]),
        ("x;y\n1.240;0.25\n3;1.5\n", [1.24, 3]),
    ],
)
def test_cells_are_read_as_they_were_meant(save, content, expected):
    np.testing.assert_array_equal(read_column(save(content), "x"), expected)


def test_names_stay_as_they_were_written(save):
    assert read_names(save("id,x\n007,1\n1.10,5\n"), "id") == ["007", "1.10"]
    days = [[datetime.datetime(2024, 5, 1), 1], [datetime.datetime(2024, 5, 2, 9, 30), 2], [7, 9]]
    path = save([["day", 2024], *days])
    assert read_names(path, "day") == ["2024-05-01", "2024-05-02 09:30:00", "7"]
    assert read_column(path, "2024").tolist() == [1, 2, 9]


def test_a_long_file_is_judged_to_its_end(tmp_path):
    counts = np.random.default_rng(1).poisson(20, 20_000)
    lines = "".join(f"ward {i};{count}\n" for i, count in enumerate(counts))
    (path := tmp_path / "long.csv").write_text(f"ward;x\n{lines}\nI alt;{counts.sum()}\n")
    assert read_column(path, "x").tolist() == counts.tolist()
    path.write_text(f"ward;x\n{lines}last;1.000\n")
    with pytest.raises(ValueError, match="Row 20002 .* ambiguous"):
        read_column(path, "x")


def test_a_file_that_cannot_be_opened_is_not_called_damaged(save, monkeypatch):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    path = save(ROWS)
    monkeypatch.setattr(Path, "read_bytes", refuse)
    with pytest.raises(PermissionError, match=r"cannot be opened \(Permission denied\). Close it"):
        read_column(path, "weeks")
