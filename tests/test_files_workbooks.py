"""Workbooks as LibreOffice saves them, and those that are too large or damaged."""

from pathlib import Path
import zipfile

import numpy as np
import openpyxl
import pytest

from conjugacy.files.columns import read_column, read_names

from .conftest import skip_where_calamine_cannot_load

# One workbook, saved by LibreOffice in three formats: a sheet of notes, and a table with a title,
# a margin, dates, truth values, formulas, a closing SUM and AVERAGE in Finnish, and a source.
SAVED = Path(__file__).parent / "workbooks"
ENDINGS = ["xlsx", "xls", "ods"]


@pytest.fixture(autouse=True)
def calamine():
    skip_where_calamine_cannot_load()


def rewritten(source, target, old, new):
    """A copy of a workbook with one piece of its XML replaced."""
    with zipfile.ZipFile(source) as before, zipfile.ZipFile(target, "w") as after:
        parts = {name: before.read(name) for name in before.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            after.writestr(name, part.replace(old, new))
    return target


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_workbook_saved_by_libreoffice(ending, capsys):
    path = SAVED / f"wards.{ending}"
    assert read_column(path, "falls").tolist() == [8, 17, 3, 29]
    assert "row 8 ('Yhteensä', a total); row 9 ('Keskiarvo', an average)" in capsys.readouterr().out
    assert read_names(path, "ward") == ["Harbour", "Märket", "Park", "Lido"]
    assert read_names(path, "opened")[:2] == ["2024-05-01", "2024-05-02"]
    assert read_column(path, "rails", sheet="Wards").tolist() == [1, 0, 0, 1]
    np.testing.assert_allclose(read_column(path, "rate"), [8 / 140, 17 / 75, 3 / 52, 29 / 230])
    np.testing.assert_array_equal(read_column(path, "gaps"), [4, np.nan, np.nan, 6])
    with pytest.raises(ValueError, match="Row 5 .*#DIV/0!"):
        read_column(path, "broken")


def test_an_ods_formula_with_no_saved_value(tmp_path):
    formula = b'table:formula="of:=&quot;&quot;"'
    path = rewritten(
        SAVED / "wards.ods", tmp_path / "a.ods", formula + b"><text:p/>", formula + b">"
    )
    with pytest.raises(ValueError, match="Row 6 .* formula with no saved value"):
        read_column(path, "gaps")


def test_a_zero_that_stands_in_for_a_formula_is_no_value(tmp_path):
    book = openpyxl.Workbook()
    for row in ["x"], [4], ["=A2*2"]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    path = rewritten(tmp_path / "a.xlsx", tmp_path / "b.xlsx", b"</f>", b"</f><v>0</v>")
    with pytest.raises(ValueError, match="Row 3 .* formula with no saved value"):
        read_column(path, "x")


@pytest.mark.parametrize("cell", ["XFD1048576", "CA1000000", "Z1000000"])
def test_a_stray_cell_far_away_is_refused_unread(tmp_path, monkeypatch, cell):
    book = openpyxl.Workbook()
    for row in ["x"], [4]:
        book.active.append(row)
    book.create_sheet("Scrap")[cell] = 1
    book.save(path := tmp_path / "far.xlsx")
    assert read_column(path, "x", sheet="Sheet").tolist() == [4]
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    with pytest.raises(ValueError, match="'Scrap' .* the limit is 25,000,000 cells"):
        read_column(path, "x")


def test_an_ods_row_repeated_too_often_is_refused_unread(tmp_path, monkeypatch):
    row = b'<table:table-row table:number-rows-repeated="9000"><table:table-cell '
    row += b'table:number-columns-repeated="9000" office:value-type="float" office:value="1"/>'
    end = b"</table:table>"
    path = rewritten(
        SAVED / "wards.ods", tmp_path / "a.ods", end, row + b"</table:table-row>" + end
    )
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    with pytest.raises(ValueError, match="the limit is 25,000,000 cells"):
        read_column(path, "falls")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_workbook_cut_short_is_called_damaged(tmp_path, ending):
    content = (SAVED / f"wards.{ending}").read_bytes()
    (path := tmp_path / f"cut.{ending}").write_bytes(content[: len(content) // 2])
    with pytest.raises(ValueError, match="is damaged"):
        read_column(path, "falls")


def test_a_panic_in_calamine_becomes_an_error(monkeypatch):
    class Panicking:
        def from_filelike(_):
            raise BaseException("index out of bounds")

    monkeypatch.setattr("python_calamine.CalamineWorkbook", Panicking)
    with pytest.raises(ValueError, match="is damaged.*index out of bounds"):
        read_column(SAVED / "wards.xls", "falls")
