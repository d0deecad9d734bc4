"""Summary rows are left out in any language and place, and ordinary tables keep all their rows."""

import numpy as np
import pytest

from conjugacy.files.columns import read_column, read_names

WARDS = ["Harbour,140,8", "Market,75,17", "Park,52,3", "Lido,230,29"]
FALLS = [8, 17, 3, 29]
RATES = ["Harbour,140,8,0.057", "Market,75,17,0.227", "Park,52,3,0.058", "Lido,230,29,0.126"]


@pytest.fixture
def save(tmp_path):
    def save(*lines):
        (path := tmp_path / "data.csv").write_text("\n".join(lines), "utf-8")
        return path

    return save


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("label", ["Total", "Total 2024", "All", "Yhteensä", "合計", ""])
def test_a_total_in_any_language_and_place(save, capsys, label, place):
    path = save("ward,n,k", *WARDS[:place], f"{label},497,57", *WARDS[place:])
    assert read_column(path, "k").tolist() == FALLS
    assert read_names(path, "ward") == ["Harbour", "Market", "Park", "Lido"]
    printed = capsys.readouterr()
    assert f"Left out of data.csv: row {place + 2} (" in printed.out
    assert printed.err == ""


@pytest.mark.parametrize(
    "rows",
    [
        ["Moyenne,124.25,14.25"],
        ["Moyenne,124.3,14.3"],
        ["Moyenne,124,14"],
        ["Average,,14"],
        [",124,14"],
        ["Razem,497,57", "Średnia,124,14"],
        ["Średnia,124,14", "", "Razem,497,57"],
        ["Total,497,57", "Median,107.5,12.5", "Max,230,29"],
        ["Mean,124.25,14.25", "SD,79.7,11.4"],
        ["Total,610,71"],
        ["Total,497,57", "Provisional"],
        ["", "year,2023,2024", "Pori,7,8"],
        ["Total (all wards):,,"],
        ["Итого,,57"],
    ],
    ids=str,
)
def test_closing_rows(save, rows):
    assert read_column(save("ward,n,k", *WARDS, *rows), "k").tolist() == FALLS


@pytest.mark.parametrize(
    "row",
    [
        "Liga,497,57,0.115",
        "Liga,497,57,0.117",
        "Liga,124,14,0.115",
        "League average,,,0.115",
    ],
)
def test_a_summary_with_a_rate(save, row):
    assert read_column(save("ward,n,k,rate", *RATES, row), "k").tolist() == FALLS


@pytest.mark.parametrize(
    "table",
    [
        "ward,n,k|Keskiarvo,124.25,14.25|" + "|".join(WARDS),
        "ward,n,k|Kaikki,497,57|" + "|".join(WARDS) + "|Keskiarvo,124.25,14.25",
        "ward,k|Harbour,8|Market,17|Park,3|Lido,29|Celkem,57",
        "ward,k|Harbour,8|Market,17|Park,3|Lido,29|South total,32",
        "year,k|2021,8|2022,17|2023,3|2024,29|Celkem,57",
        "no,ward,k|1,Harbour,8|2,Market,17|3,Park,3|4,Lido,29|5,Celkem,57",
        "ward,year,k|Harbour,2024,8|Market,2024,17|Park,2024,3|Lido,2024,29|Celkem,2024,57",
        "ward,%,k|Harbour,14,8|Market,30,17|Park,5,3|Lido,50,29|Celkem,100,57",
        "ward,n,k|Harbour,<5,8|Market,75,17|Park,52,3|Lido,230,29|Celkem,360,57",
        "ward;n;k|Harbour;1.400;8|Market;750;17|Park;520;3|Lido;2.300;29|Celkem;4.970;57",
        "ward,n,k|Pori,140,8|Oulu,75,17|Länsi,215,25|Kemi,52,3|Salo,230,29|Itä,282,32|Kaikki,497,57",
        "ward,n,k|Kaikki,497,57|Länsi,215,25|Pori,140,8|Oulu,75,17|Itä,282,32|Kemi,52,3|Salo,230,29",
        "area,ward,k|N,a,8|N,b,17|N,Total,25|S,c,3|S,d,29|S,Total,32",
        "area,ward,n,k|N,a,9,8|N,b,20,17|N,c,5,3|N Total,,34,28|S,d,40,29|S Total,,40,29",
        "area,ward,n,k|N,a,9,8|S,b,20,17|S,c,5,3|S,d,40,29|S Total,,65,49|Grand Total,,74,57",
        "area,ward,k|N,a,8|N,b,17|N Average,,12.5|S,c,3|S,d,29|S Average,,16",
    ],
)
def test_other_layouts(save, table):
    assert read_column(save(*table.split("|")), "k").tolist() == FALLS


def test_subtotals_all_through_a_long_table(save, capsys):
    counts = np.random.default_rng(1).integers(1, 30, (800, 2))
    blocks = [
        f"d{i},men,{a}\nd{i},women,{b}\nd{i},Total,{a + b}" for i, (a, b) in enumerate(counts)
    ]
    assert read_column(save("district,who,k", *blocks), "k").tolist() == counts.ravel().tolist()
    assert "794 more summary rows" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("A,50,5|B,50,45|All,100,50", [5, 45]),
        ("A,10,1|B,20,5|C,30,9|Moyenne,20,5|Somme,60,15", [1, 5, 9]),
        ("A,10,1|B,20,5|C,31,11|Mean,20,5", [1, 5, 11]),
        ("A,0,0|B,0,0|Total 2024,0,0", [0, 0]),
    ],
)
def test_a_label_settles_small_and_round_numbers(save, table, expected):
    assert read_column(save("group,n,k", *table.split("|")), "k").tolist() == expected


def test_a_total_over_hidden_cells(save):
    path = save("ward,k", "Harbour,8", "Market,NA", "Park,3", "Total 2024,15")
    np.testing.assert_array_equal(read_column(path, "k"), [8, np.nan, 3])
    blocks = "area,who,k|N,men,8|N,women,NA|N,Total,10|S,men,3|S,women,20|S,Total,23"
    np.testing.assert_array_equal(read_column(save(*blocks.split("|")), "k"), [8, np.nan, 3, 20])


@pytest.mark.parametrize(
    "table",
    [
        "rating,n,k|Good,41,2|Average,35,19|Poor,18,9",
        "rating,n,k|Good,41,2|Poor,18,9|Average,35,6",
        "rating,k|Good,2|Poor,9|Average,11",
        "rating,k|Best,2|Good,6|Average,4|Poor,12|Worst,19",
        "shop,rating,k|Pori,good,2|Oulu,poor,6|Kemi,average,4",
        "gym,n,k|Pulse,41,2|Total Fitness,30,4|Core,18,9",
        "ward,n,k|Harbour,10,1|Market,20,2|Park,30,3",
        "ward,n,k|Harbour,10,1|Park,30,3|Market,20,2",
        "ward,k|ward 1,8|ward 2,17|ward 3,3|ward 4,28",
        "ward,n,k|Harbour,140,8|Market,75,17|Park,52,3|Lido,230,28",
        "damage,k|partial,4|partial,6|none,1|total loss,3",
        "rating,k|Good,2|Poor,4|Average,3|Good,9|Poor,1|Average,12|Good,7|Poor,6|Average,1",
    ],
)
def test_groups_stay(save, capsys, table):
    lines = table.split("|")
    expected = [int(line.split(",")[-1]) for line in lines[1:]]
    assert read_column(save(*lines), "k").tolist() == expected
    assert capsys.readouterr().out == ""


def test_the_remedies_for_a_doubtful_row_work(save):
    top = ["ward,k", "Harbour,2", "Market,4"]
    with pytest.raises(ValueError, match="row 5 is the sum .* call it Total.* move it between"):
        read_column(save(*top, "Park,7", "Lido,13"), "k")
    assert read_column(save(*top, "Park,7", "Total,13"), "k").tolist() == [2, 4, 7]
    assert read_column(save(*top, "Lido,13", "Park,7"), "k").tolist() == [2, 4, 13, 7]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["Total 2024,610,71"], "row 6 is labelled like a total"),
        (["Celkem,497,57", "Castle,33,5"], "row 6 looks like a total .* more rows follow"),
    ],
)
def test_a_true_ambiguity_names_its_row(save, rows, message):
    with pytest.raises(ValueError, match=message):
        read_column(save("ward,n,k", *WARDS, *rows), "k")


NAMES = "Pori Oulu Kemi Salo Lahti Turku Espoo Vaasa Kotka Rauma Hanko".split()  # noqa: SIM905


def trials_and_successes(rng, size):
    trials = rng.integers(1, 12, size)
    return [trials, rng.binomial(trials, 0.4)]


ORDINARY = {
    "counts": lambda rng, size: [rng.poisson(rng.uniform(0.5, 6), size)],
    "spread counts": lambda rng, size: [rng.poisson(rng.gamma(2, 2, size))],
    "trials and successes": trials_and_successes,
}


@pytest.mark.parametrize("kind", ORDINARY)
def test_ordinary_tables_do_not_suffer(save, kind):
    rng = np.random.default_rng(1)
    harmed = 0
    for size in rng.integers(5, 12, 1000):
        columns = ORDINARY[kind](rng, size)
        rows = [",".join(map(str, row)) for row in zip(NAMES, *columns, strict=False)]
        path = save("town,k" if len(columns) == 1 else "town,n,k", *rows)
        try:
            harmed += read_column(path, "k").tolist() != columns[-1].tolist()
        except ValueError:
            harmed += 1
    assert harmed <= 2


def test_random_totals_are_found(save):
    rng = np.random.default_rng(2)
    for size in rng.integers(3, 12, 200):
        n = rng.integers(10, 200, size)
        k = rng.binomial(n, 0.3)
        rows = [f"{name},{a},{b}" for name, a, b in zip(NAMES, n, k, strict=False)]
        rows.insert(rng.integers(size + 1), f"Kaikki,{n.sum()},{k.sum()}")
        assert read_column(save("town,n,k", *rows), "k").tolist() == k.tolist()


def read_k(save, table):
    return read_column(save(*table.split("|")), "k").tolist()


@pytest.mark.parametrize("place", range(6))
def test_an_average_with_decimals_among_counts(save, place):
    rows = ["Pori,2", "Oulu,0", "Kemi,1", "Salo,4", "Hanko,2"]
    rows.insert(place, "Keskiarvo,1.8")
    assert read_column(save("town,k", *rows), "k").tolist() == [2, 0, 1, 4, 2]


@pytest.mark.parametrize(
    "table",
    [
        "ward,n,k|Harbour,14000,8|Market,7500,17|Liga,12401,14|Park,5200,3|Lido,22903,29",
        "area,ward,k|N,a,8|N,b,17|N 集計,,25|S,c,3|S 集計,,3|W,d,29|W,e,0|W 集計,,29|総計,,57",
        "ward,k|Harbour,8|Market,17|Park,3|Lido,29||Pienin,3|Suurin,29|Mediaani,12.5",
        "ward,n,k|Harbour,1400,8|Market,7500,17|Park,520,3|Lido,2300,29||unit,2023,2024|Pori,7,8",
        "ward,k|Harbour,8|Market,17|Park,3|Lido,29||Updated,2024",
        "ward,k|Harbour,8|Market,17|Park,3|Lido,29||unit,2024|Pori,7",
        "ward,k,n|Harbour,8,40|Market,17,75|Park,3,52|Lido,29,30|unit,2023,2024|Pori,7,8",
        "ward,k,n|Harbour,8,40|Market,17,75|Park,3,52|Lido,29,30|Staff,,|,2015,2020|Pori,7,8",
        "ward,k,,town,n|Harbour,8,,Pori,4|Market,17,,Oulu,6|Park,3,,Total,10|Lido,29,,,",
        "ward,k,,town,n|a,8,,Pori,4|b,17,,Oulu,6|c,3,,Kemi,1|d,29,,Salo,2|Total,57,,Hanko,9|,,,Ii,5",
        "town,n,,ward,k|Pori,4,,Harbour,8|Oulu,6,,Market,17|Total,10,,Park,3|,,,Lido,29",
    ],
)
def test_what_else_a_sheet_holds(save, table):
    assert [count for count in read_k(save, table) if count] == FALLS


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("pupil,k|Ann,4|Ben,5|Cy,4.5|Di,4|Ed,5", [4, 5, 4.5, 4, 5]),
        ("town,k|Pori,8|Oulu,17|Espoo,2024|Kemi,3", [8, 17, 2024, 3]),
        ("town,k|Pori,800|Oulu,700||Espoo,2024|Kemi,300", [800, 700, 2024, 300]),
        ("town,k|Pori,8|Oulu,17|Kemi,3|Salo,9||Hanko,12", [8, 17, 3, 9, 12]),
        ("town,k|Pori,3|Oulu,2|Kemi,3.25|Salo,7|Hanko,1", [3, 2, 3.25, 7, 1]),
        ("town,k|Pori,8|Oulu,17|Kemi,3|Salo,9||Pori,3", [8, 17, 3, 9, 3]),
        ("pupil,k|Ann,1|Ben,0|Cy,1|Di,0||Ed,1", [1, 0, 1, 0, 1]),
        ("drug,n,k|none,9,1|none,8,2||drug,7,5|drug,9,6", [1, 2, 5, 6]),
        ("town,n,,k|Pori,9,,1|Oulu,8,,2|Total,17,,3", [1, 2]),
        ("town,n,k|Pori,6,2|Oulu,1,4|Kemi,7,6|Sum,14,12", [2, 4, 6]),
        ("town,n,k|Pori,60,21|Oulu,13,40|Kemi,73,61|Sum,146,122", [21, 40, 61]),
    ],
)
def test_a_coincidence_decides_nothing(save, table, expected):
    assert read_k(save, table) == expected


def test_a_small_total_of_many_rows_is_questioned(save):
    with pytest.raises(ValueError, match="row 7 is the sum"):
        read_k(save, "town,k|Pori,1|Oulu,2|Kemi,1|Salo,3|Hanko,2|Yhteensä,9")


def test_a_common_factor_does_not_hide_a_total(save):
    assert read_k(save, "town,k|Pori,21|Oulu,42|Kemi,21|Salo,63|Kaikki,147") == [21, 42, 21, 63]


def test_one_number_that_stands_apart_is_questioned(save):
    table = "ward,k|Harbour,8|Market,17|Park,3|Lido,29||n =,4"
    with pytest.raises(ValueError, match="row 7 stands apart"):
        read_k(save, table)
    assert read_k(save, table.replace("||", "|")) == [*FALLS, 4]


def wards(*rows):
    return "|".join(["ward,n,k", *WARDS, *rows])


DESCRIBED = "count,4,4|mean,124.25,14.25|std,79.7,11.4|min,52,3|25%,69.25,6.75|50%,107.5,12.5"


@pytest.mark.parametrize(
    "table",
    [
        wards("Mediaani,107.5,12.5"),
        wards("Pienin,52,3", "Mediaani,107.5,12.5", "Suurin,230,29"),
        wards(DESCRIBED, "75%,162.5,20", "max,230,29"),
        "ward,k|A,8|B,17|C,3|D,29|Mediaani,12.5",
        "code,ward,k|E01,Harbour,8|E02,Market,17|E03,Park,3|E04,Lido,29|E92,England,57",
        "sex,ward,k|both,Harbour,8|both,Market,17|both,Park,3|both,Lido,29|both,Suomi,57",
    ],
)
def test_statistics_and_totals_that_no_word_gives_away(save, table):
    assert read_k(save, table) == FALLS


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("town,k|Pori,3|Oulu,7|Kemi,5|Salo,5|Moyenne,5.0", [3, 7, 5, 5]),
        ("town,k|Pori,3.0|Oulu,7.0|Kemi,5.0|Salo,5.0|Hanko,5.0", [3, 7, 5, 5, 5]),
        ("town,k|Pori,3|Oulu,7|Kemi,4|Moyenne,4.7", [3, 7, 4]),
        ("town,n,k|Pori,1231,220|Oulu,850,75|Kemi,2410,310|Suomi,4491,600", [220, 75, 310]),
        ("town,k|Pori,0|Oulu,500|Kemi,3001|Salo,120|Hanko,0", [0, 500, 3001, 120, 0]),
    ],
)
def test_how_a_number_is_rounded_and_written(save, table, expected):
    assert read_k(save, table) == expected


@pytest.mark.parametrize(
    ("table", "finding"),
    [
        ("town,k|Pori,3|Oulu,7|Kemi,4|Salo,4|Media,4.5", "is the mean"),
        ("town,k|A,31|B,72|C,45|D,98|E,22|Moyenne,54", "is the mean"),
        ("town,n,k|Pori,3,1|Oulu,2,0|Kemi,4,2|Razem,9,3", "is the sum"),
        ("code,town,k|1,Pori,85|2,Oulu,50|3,Kemi,218|4,Salo,29|0,Suomi,382", "is the sum"),
        (wards("Pori,99,10", "Oulu,150,2", "Kemi,60,20", "Mediaani,99,10"), "could be a summary"),
    ],
)
def test_a_doubtful_last_row_can_be_deleted_or_moved(save, table, finding):
    *lines, last = table.split("|")
    with pytest.raises(ValueError, match=f"row {len(lines) + 1} {finding}.* between two other"):
        read_k(save, table)
    for mended in lines, [*lines[:2], last, *lines[2:]]:
        expected = [float(line.split(",")[-1]) for line in mended[1:]]
        assert read_k(save, "|".join(mended)) == expected


def test_small_counts_below_an_empty_row_are_never_dropped(save):
    table = "town,k|Pori,1|Oulu,4|Kemi,2|Salo,0|Lahti,3||Turku,0|Espoo,4"
    with pytest.raises(ValueError, match="row 8 stands apart.* delete the empty row"):
        read_k(save, table)
    assert read_k(save, table.replace("||", "|")) == [1, 4, 2, 0, 3, 0, 4]


@pytest.mark.parametrize(
    "second",
    ["ward,1,2|Pori,7,8", "dose,10,20|Harbour,7,8|Market,1,5", "ward,9,4|Harbour,7,8|Market,1,5"],
)
def test_a_second_table_with_no_gap_is_questioned(save, second):
    with pytest.raises(ValueError, match="row 6 looks like the header .* make it the first row"):
        read_k(save, wards(second))
    first, *others = second.split("|")
    assert len(read_k(save, "|".join(["ward,n,k", first, *WARDS, *others]))) == 5 + len(others)


def test_names_that_start_afresh_are_no_second_table(save):
    assert read_k(save, wards("Harbour,7,2", "Market,9,5")) == [*FALLS, 2, 5]


def test_columns_that_follow_from_each_other_prove_no_more_than_one(save):
    rng = np.random.default_rng(3)
    for size in rng.integers(5, 12, 150):
        marks = rng.binomial(100, rng.beta(4, 3, size)).tolist()
        rows = [f"{name},{100 - k},{k / 100},{k}" for name, k in zip(NAMES, marks, strict=False)]
        assert read_column(save("pupil,wrong,share,k", *rows), "k").tolist() == marks
