"""A file as people really save it gives the same table as a clean one, or a message that names the cause."""

import csv
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prlib.tables import read_data, read_table, reader
from prlib.tables.numbers import read_number

CLEAN = 'id,name,mass,kind\n007,"Müller, Zoë",1234.5,a\n010,Lu,-0.25,\n011,Kim,,b\n'
GERMAN = "id;name;mass;kind\r\n007;Müller, Zoë;1.234,5;a\r\n010;Lu;-0,25;\r\n011;Kim;;b\r\n"
EXPECTED = pd.DataFrame(
    {
        "id": ["007", "010", "011"],
        "name": ["Müller, Zoë", "Lu", "Kim"],
        "mass": [1234.5, -0.25, np.nan],
        "kind": ["a", np.nan, "b"],
    }
)
VARIANTS = {
    "clean": CLEAN.encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "German Excel": GERMAN.encode("cp1252"),
    "Unicode text": GERMAN.replace(";", "\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "a title": ("Results, spring\n\n" + CLEAN).encode(),
    "a padded title": ("Ergebnisse;;;\r\nStand;1.2.2027;;\r\n;;;\r\n" + GERMAN).encode(),
    "sep line": ("sep=;\r\n" + GERMAN).encode(),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n").encode(),
    "empty columns": CLEAN.replace("\n", ",,\n").encode(),
    "short rows": CLEAN.replace(",\n", "\n").encode(),
    "spaces": GERMAN.replace(";", " ; ").encode(),
    "marked gaps": CLEAN.replace(",,", ",NA,").replace(",\n", ",?\n").encode(),
    "a total": (CLEAN + "Total,,1234.25,\n").encode(),
    "accountant's minus": CLEAN.replace("-0.25", "(0.25)").encode(),
    "no-break spaces": GERMAN.replace("1.234", "1\u00a0234").replace(" ", "\u00a0").encode(),
    "thousands": CLEAN.replace("1234.5", '"1,234.5"').encode(),
}


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "t.csv"

    return write


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("expected", [(), ["KIND"]])
def test_every_way_of_saving_gives_the_same_data(file, variant, expected):
    pd.testing.assert_frame_equal(read_data(file(VARIANTS[variant]), expected), EXPECTED)


def test_columns_are_found_in_any_case_and_rows_keep_their_numbers(file):
    table = read_table(file("Title\n\nE-Mail Address;N\na@example.edu;1\n\nb@example.edu;2\n"), ["email address"])
    assert [(row.number, row[table.column("Email address")]) for row in table.rows] == [
        (4, "a@example.edu"),
        (6, "b@example.edu"),
    ]


def test_a_value_is_not_taken_for_the_header_and_a_minus_can_be_a_value(file):
    data = read_data(file("kind,sign\nAdelie,+\nGentoo,-\nAdelie,-\n"), expected=["adelie"])
    assert data.to_dict("list") == {"kind": ["Adelie", "Gentoo", "Adelie"], "sign": ["+", "-", "-"]}


def test_an_ambiguous_number_is_settled_by_the_rest_of_the_file(file):
    assert read_data(file("a;b\n1,234;0,5\n"))["a"][0] == 1.234
    assert read_data(file("a;b\n1,234;0.5\n"))["a"][0] == 1234
    assert read_data(file("a,b\n1.234,x\n"))["a"][0] == 1.234
    assert read_data(file("a;b\n1.234;x\n"), decimal=",")["a"][0] == 1234


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (",,\n,,\n", "is empty"),
        (b"PK\x03\x04\x14", "not a CSV file"),
        ("a,b\n", "no rows below it"),
        ("1,2\n3,4\n", "starts with numbers"),
        ("a,a\n1,2\n", "more than one column named 'a'"),
        ("a,b,c\n1,2,3\n1,2,5,3\n", "Row 3 of t.csv has more cells than its header"),
        ("a,b\n1,2\n1,2\n1,2,5\n", "Row 4 of t.csv has more cells than its header"),
        ('"a" "b" "c"\n"Fiat" 1 2 3\n"Audi" 4 5 6\n', "starts with its name, as R saves it"),
        ('a,b\n1,"2\n3,4\n', "Row 2 .* quote left open"),
        ("a;b\n7;x\n1.234;x\n", "row 3 of t.csv, 'a' is 1.234, which could have a decimal mark"),
        ("a,b\n" + "".join(f"{k}.5,x\n" for k in range(20)) + "2O.5,x\n", "row 22 of t.csv, 'a' is '2O.5'"),
    ],
)
def test_what_cannot_be_read_names_the_cause(file, content, cause):
    with pytest.raises(ValueError, match=cause):
        read_data(file(content))


def test_a_file_past_the_limit_is_refused(file, monkeypatch):
    monkeypatch.setattr(reader, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="larger than the limit"):
        read_table(file(CLEAN))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Müller", "Zoë", "Søren Åsa", "5 €", "°C", "Ñu", "ÄÖÜ", "–"])
def test_a_short_file_is_decoded_rightly(file, name, encoding):
    assert read_table(file(f"id;name\r\n1;{name}\r\n".encode(encoding))).rows[0].cells == ["1", name]


@pytest.mark.parametrize(
    ("content", "expected", "cells"),
    [
        ("Name, Vorname;Login\nMüller, Zoë;zm\nLu, Kim;kl\n", ["login"], ["Müller, Zoë", "zm"]),
        ("x;y\n1,5;2,5\n3,5;4,5\n", [], ["1,5", "2,5"]),
        ("Email address\nada@example.edu\n", ["email address", "email"], ["ada@example.edu"]),
        ("Full name\nAda Lovelace\n", ["full name"], ["Ada Lovelace"]),
        ('a, b\n1, "u, v"\n', [], ["1", "u, v"]),
    ],
)
def test_the_separator_is_told_from_commas_and_spaces_in_the_cells(file, content, expected, cells):
    assert read_table(file(content), expected).rows[0].cells == cells


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";"])
def test_the_row_numbers_of_r_are_a_column_without_a_name(file, separator):
    data = read_data(file('"x" "y" "kind"\n"1" 0.5 7 "a"\n"2" 2.5 9 "b"\n'.replace(" ", separator)))
    assert data.to_dict("list") == {"column 1": [1, 2], "x": [0.5, 2.5], "y": [7, 9], "kind": ["a", "b"]}


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ("1.5\t2\t3\n4.5\t\t5\t6\n7.5\t8\t9\n1\t2\t3\n", ["4.5", "5", "6"]),
        (
            '18.0   8  1\t"ford torino"\n15.0   6  2\t"vw rabbit"\n9.0    4  3\t"fiat"\n',
            ["15.0", "6", "2", "vw rabbit"],
        ),
        ("a b\tc\n1.5 2.5\t3\n4.5\t5.5 6\n7.5 8.5 9\n", ["1.5", "2.5", "3"]),
        # In the rest, only tabs separate.
        ("a\tb\tc\n1\t\t3\n4\t5\n7\t8\t9\n", ["1", "", "3"]),
        ("net pay\tgrade\n45 000\t1\n52 500\t2\n61 000\t2\n", ["45 000", "1"]),
        ("\tnet pay\tgrade\n0\t45\t1\n1\t52\t2\n2\t61\t2\n", ["0", "45", "1"]),
    ],
)
def test_tabs_and_spaces_that_only_align_the_columns_make_no_gaps(file, content, cells):
    assert read_table(file(content)).rows[0].cells == cells


def test_a_roster_is_read_without_pandas(file):
    code = f"import sys, prlib.tables as t; t.read_table({str(file(CLEAN))!r}); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


SIZES = [39.5 + k for k in range(12)]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ([f"{size} mm" for size in SIZES], SIZES),
        ([f"{size}°C".replace(".", ",") for size in SIZES], SIZES),
        (["$1,200.50", "-$3", "($4.25)"], [1200.5, -3, -4.25]),
        (["1'234.5", "1 234.5", "+1,234.50", "1.5E+03", "−.5"], [1234.5, 1234.5, 1234.5, 1500, -0.5]),
        (["12,5 %", "100%"], [0.125, 1]),
        ([*SIZES, "#DIV/0!", "unknown", ".", "k.A."], [*SIZES, *[np.nan] * 4]),
        ([f"{month:02}" for month in range(1, 13)], range(1, 13)),
    ],
)
def test_numbers_as_people_write_them(file, cells, numbers):
    np.testing.assert_array_equal(read_data(file("a;b\n" + "".join(f"{cell};x\n" for cell in cells)))["a"], numbers)


@pytest.mark.parametrize(
    "cells", [["1st", "2nd"], ["4a", "5a"], ["1.2.3", "1.2.4"], ["1_000", "2"], ["01067", "10115"]]
)
def test_what_only_looks_like_a_number_stays_text(file, cells):
    assert list(read_data(file("a;b\n" + "".join(f"{cell};x\n" for cell in cells)), ["a"])["a"]) == cells


@given(st.integers(-(10**12), 10**12), st.sampled_from([".,", ",.", ". ", ", ", ".'"]))
def test_any_amount_comes_back_under_any_marks(cents, marks):
    written = f"{cents / 100:,.2f}".translate(str.maketrans(".,", marks))
    assert read_number(written, marks[0]) == (cents / 100, "")


CELL = st.text('ab ü1,;"\n').map(lambda text: f"x{text}x")


@given(st.lists(st.lists(CELL, min_size=3, max_size=3), max_size=5), st.sampled_from(",;\t"), st.booleans())
def test_any_cells_come_back_under_any_separator(tmp_path_factory, rows, separator, windows):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["login", "name", "note"], *rows])
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(text.getvalue().encode("cp1252" if windows else "utf-8"))
    assert [row.cells for row in read_table(path, ["login"]).rows] == rows
