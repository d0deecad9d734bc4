"""What calamine does not tell about an xlsx or ods file, looked up before it reads a sheet.

Calamine sets memory aside for the whole rectangle around a sheet's cells, and it gives a formula
with no saved value as an empty cell.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
import re
from xml.etree import ElementTree
from zipfile import ZipFile

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"

FAR_CELL = re.compile(rb"""r=["'][A-Z](?:[A-Z]|\d{6})""")  # beyond Z99999
FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,9})(\d{1,9})["'][^<>/]*>""")
FORMULA_TAG = re.compile(rb"f(?<=[<:]f)[ />]")
FORMULA = re.compile(
    rb"<(?:\w+:)?c (?P<attributes>[^<>]*)>\s*"
    rb"<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</[\w:]+>)\s*"
    rb"(?:<(?:\w+:)?v\b[^<>/]*>(?P<value>[^<]*))?"
)
REFERENCE = re.compile(rb"""\br=["']([A-Z]{1,9})(\d{1,9})""")
TEXT_RESULT = re.compile(rb"""\bt=["'](?:str|inlineStr)""")


@dataclass
class Survey:
    """A sheet's size (0 if it is plainly small), and its uncalculated (row, column), from 0."""

    height: int = 0
    width: int = 0
    uncalculated: list[tuple[int, int]] = field(default_factory=list)


def survey(archive: ZipFile) -> dict[str, Survey]:
    """The survey of each sheet, by its name."""
    if "content.xml" in archive.namelist():
        return dict(_ods_sheets(archive))
    return dict(_xlsx_sheets(archive))


def _xlsx_sheets(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    book = ElementTree.fromstring(archive.read(parts["xl/workbook.xml"]))
    links = ElementTree.fromstring(archive.read(parts["xl/_rels/workbook.xml.rels"]))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    settings = [element.get("fullCalcOnLoad") for element in book if "calcPr" in element.tag]
    never_calculated = "1" in settings or "true" in settings

    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = next(value for key, value in sheet.attrib.items() if key.endswith("}id"))
        part = "xl/" + targets[link].lower().removeprefix("/").removeprefix("xl/")
        xml = archive.read(parts[part])
        height, width = _xlsx_size(xml)
        uncalculated = list(_xlsx_uncalculated(xml, never_calculated))
        yield sheet.attrib["name"], Survey(height, width, uncalculated)


def _xlsx_size(xml: bytes) -> tuple[int, int]:
    if not FAR_CELL.search(xml):
        return 0, 0
    references = FILLED_CELL.findall(xml)
    height = max((int(row) for _, row in references), default=0)
    width = max(map(_column_number, {letters for letters, _ in references}), default=0)
    return height, width


def _xlsx_uncalculated(xml: bytes, never_calculated: bool) -> Iterator[tuple[int, int]]:
    if not FORMULA_TAG.search(xml):
        return
    for attributes, value in FORMULA.findall(xml):
        is_absent = not value and not TEXT_RESULT.search(attributes)
        is_placeholder = never_calculated and value == b"0"  # as XlsxWriter saves every formula
        if is_absent or is_placeholder:
            for letters, row in REFERENCE.findall(attributes):
                yield int(row) - 1, _column_number(letters) - 1


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _ods_sheets(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    found, row = Survey(), 0
    with archive.open("content.xml") as content:
        for _, element in ElementTree.iterparse(content):
            if element.tag == TABLE + "table-row":
                repeats = int(element.get(TABLE + "number-rows-repeated", 1))
                _survey_ods_row(element, row, repeats, found)
                row += repeats
                element.clear()
            elif element.tag == TABLE + "table":
                yield element.get(TABLE + "name", ""), found
                found, row = Survey(), 0


def _survey_ods_row(cells: ElementTree.Element, row: int, repeats: int, found: Survey) -> None:
    column = 0
    for cell in cells:
        has_value = OFFICE + "value-type" in cell.attrib
        has_formula = TABLE + "formula" in cell.attrib
        if has_formula and not has_value and len(cell) == 0:
            found.uncalculated.append((row, column))
        column += int(cell.get(TABLE + "number-columns-repeated", 1))
        if has_value or has_formula:
            found.height = row + repeats
            found.width = max(found.width, column)
