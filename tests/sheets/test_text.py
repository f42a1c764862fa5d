import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretolab.errors import Invalid, TooLarge
from paretolab.fields import parse
from paretolab.sheets import SheetOptions, read_results
from paretolab.spec import Spec
from tests.sheets.samples import CLEAN, EXPECTED, HEADER, SPEC, read, values

BODY = CLEAN.removeprefix(HEADER)
SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": HEADER + '200,None,"58,5","1.234,5"\n"215,5",Fly ash,,"-0,75"\n',
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "titles": "Run 7; by Ada\ntemperature,as set\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "trailing delimiters": CLEAN.replace("\n", ",,\n"),
    "case and spaces": CLEAN.upper().replace(",", " , ").replace("FLY ASH", "fly\xa0 ash"),
    "units in headers": "Temperature (deg C),additive,yield [%],conductivity (S/m)\n" + BODY,
    "full-width brackets": "temperature\uff08°C\uff09,additive,yield\uff3b%\uff3d,conductivity\n" + BODY,
    "unit row": HEADER + "°C,,(%),S/m\n" + BODY,
    "type row": HEADER + "DATA,DATA,DATA,DATA\n" + BODY,
    "units in cells": CLEAN.replace("200", "200 °C").replace("58.5", "58.5%"),
    "thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "typographic numbers": CLEAN.replace("1234.5", "1\u202f234.5").replace("-0.75", "\u22120\uff0e75"),
    "repeated header": CLEAN.replace("215.5", HEADER + "215.5"),
    "comment and total": CLEAN + "# checked\nTotal,,58.5,1233.75\n",
    **{word: CLEAN.replace(",,", f",{word},") for word in ("PENDING", "N/A", "NaN", "na", " ", "-")},
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_sheet_reads_the_same_however_it_was_saved(text):
    assert values(read(text)) == EXPECTED


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    sheet = read("sep=,\nTitle\n\n" + HEADER[:-1] + ',note\n1,None,1,1,"two\nlines"\n\n2,None,x,1,\n3,None,1,1,\n')
    assert [number for number, _ in sheet.rows] == [4, 7]
    assert [(fault.row, fault.field, fault.given) for fault in sheet.faults] == [(6, "yield", "x")]


def test_every_kind_of_column_finds_its_place():
    header = "Experiment,External ID,STATUS,yield,Yield_SD,conductivity (sd),conductivity,heat,barcode,,barcode\n"
    [(_, result)] = read(header + "41,007,Completed,58,2,0.5,3,400,0012,x,y\n").rows
    assert result.model_dump() == {
        "experiment": 41,
        "external_id": "007",
        "status": "completed",
        "parameters": {},
        "outcomes": {"yield": 58, "conductivity": 3},
        "sd": {"yield": 2, "conductivity": 0.5},
        "metadata": {"barcode": "0012", "column 10": "x", "barcode column 11": "y"},
    }


def test_an_unknown_category_is_passed_on_as_typed():
    assert values(read(HEADER + "200,Slag ,1,1\n"))[0][0]["additive"] == "Slag"


def test_names_that_differ_only_in_case_stay_apart():
    spec = Spec(
        parameters=[{"name": "T", "min": 0, "max": 9}, {"name": "t", "min": 0, "max": 9}],
        objectives=[{"name": "y", "goal": "max"}],
    )
    assert values(read("t,T,Y\n1,2,3\n", spec)) == [({"t": 1, "T": 2}, {"y": 3})]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ('"1,234"', "'1,234' may be 1.234 or 1234; give the `decimal` mark"),
        ("<0.1", "'<0.1' is not a plain number"),
        ("1_000", "is not a plain number"),
        ("10²", "is not a plain number"),
        ("12%", "is not a plain number"),
        ("1 2", "is not a plain number"),
        ("2026-03-01", "is not a plain number"),
        ("#DIV/0!", "spreadsheet's error"),
        ("#N/A", "spreadsheet's error"),
        ("inf", "finite"),
        ("1,5", "more cells than headers"),
        ("5,", "more cells than headers"),
    ],
)
def test_a_doubtful_cell_is_a_fault_of_its_row_alone(cell, words):
    sheet = read(CLEAN + f"100,None,1,{cell}\n")
    assert [number for number, _ in sheet.rows] == [2, 3]
    [fault] = sheet.faults
    assert fault.row == 4
    assert words in fault.detail


@pytest.mark.parametrize(
    ("cell", "decimal", "number"), [("1,234", ",", 1.234), ("1,234", ".", 1234), ("1.234", ",", 1234)]
)
def test_the_decimal_option_settles_a_doubtful_number(cell, decimal, number):
    text = f"experiment;yield\n1;{cell}\n"
    assert "may be 1.234 or 1234" in read(text).faults[0].detail
    assert values(read(text, decimal=decimal)) == [({}, {"yield": number})]


def test_the_other_numbers_settle_a_decimal_mark_but_never_a_thousands_mark():
    sheet = read("experiment;yield\n1;0,5\n2;1,234\n3;1.234\n")
    assert [result.outcomes["yield"] for _, result in sheet.rows] == [0.5, 1.234]
    assert [fault.row for fault in sheet.faults] == [4]


def test_a_number_that_contradicts_the_decimal_option_is_a_fault():
    assert "decimal mark ','" in read("experiment;yield\n1;0.5\n", decimal=",").faults[0].detail


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16-le"])
def test_another_encoding_needs_its_name(encoding):
    data = CLEAN.replace("temperature", "temperature (°C)").encode(encoding)
    with pytest.raises(Invalid, match=r"not text in UTF-8.*give its `encoding`"):
        read(data)
    assert values(read(data, encoding=encoding)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("options", [{}, {"encoding": "cp1252"}])
def test_a_byte_order_mark_settles_the_encoding(encoding, options):
    text = "\ufeff" + CLEAN.replace("temperature", "temperature (°C)").replace(",", "\t")
    assert values(read(text.encode(encoding), **options)) == EXPECTED


@pytest.mark.parametrize("encoding", ["klingon", "zlib", "punycode", "rot13"])
def test_an_encoding_must_be_one_for_text_files(encoding):
    with pytest.raises(Invalid, match="encoding: must name a text encoding"):
        parse(SheetOptions, {"encoding": encoding})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("a,b\n1,2\n", "no row has any of the headers"),
        (CLEAN.replace("yield", "yeild"), "yield: .*'yeild' is like it"),
        (CLEAN.replace("conductivity", "Conductivity - mean"), "'Conductivity - mean' is like it"),
        ("experiment,temprature,yield\n1,2,3\n", "'temprature' is like it"),
        (CLEAN.replace("additive", "Zusatz"), "no column for 'additive'"),
        ("experiment,Ausbeute\n1,2\n", "no column for 'yield', 'conductivity'"),
        (CLEAN.replace("temperature", "temperature (K)"), "is not in °C"),
        (HEADER + "K,,%,\n" + BODY, "row 2: temperature: the unit is 'K'"),
        ("experiment,yield,yield\n1,2,3\n", "both 'yield' and 'yield'"),
        (CLEAN.replace("Fly", '"Fly'), "row 3 .*check its quotes"),
        ("temperature,additive,yield\n20,None,1\n\n" + CLEAN, "rows 1 and 4 both have headers"),
        (CLEAN + "temperature,additive,conductivity,yield\n20,None,1,2\n", "rows 1 and 4 both have headers"),
        ("external_id,yield\nA,5\nB,7\nMax,7\nMean,6\n", "row 4: external_id: 'Max' may be a label or a summary"),
        ("external_id,yield\n# 1,58\n", "'# 1' may be a sample's label or a comment"),
    ],
)
def test_a_sheet_that_would_be_misread_is_refused_with_the_cause(text, words):
    with pytest.raises(Invalid, match=words):
        read(text)


def test_a_standard_deviation_is_no_experiment_but_an_operator_may_be_called_max():
    sheet = read("operator,experiment,yield\nMax,1,5\nAda,2,7\nMax,3,6\nStd. dev.,1,1\n")
    assert [number for number, _ in sheet.rows] == [2, 3, 4]


def test_with_no_outcome_column_a_row_can_report_only_a_failure():
    sheet = read("experiment,status,Ausbeute\n1,infeasible,\n2,pending,58\n")
    assert [result.status for _, result in sheet.rows] == ["infeasible"]
    assert [(fault.row, fault.field) for fault in sheet.faults] == [(3, "outcomes")]


def test_an_outcome_that_is_left_out_gets_a_notice():
    assert "no column, so not measured: 'conductivity'" in read("experiment,yield\n1,2\n").notices


def test_a_pool_needs_no_outcomes():
    sheet = read_results(b"temperature,additive\n200,None\n", SPEC, require_outcomes=False)
    assert values(sheet) == [({"temperature": 200, "additive": "None"}, {})]


def test_a_mapping_renames_columns_and_sets_others_aside():
    mapping = {"ID": "external_id", "Ausbeute": "yield", "experiment": "metadata"}
    [(_, result)] = read("id,ausbeute,yield,experiment\nA7,58,old,3\n", columns=mapping).rows
    assert (result.external_id, result.experiment, result.outcomes) == ("A7", None, {"yield": 58})
    assert result.metadata == {"yield": "old", "experiment": "3"}


@pytest.mark.parametrize(
    ("columns", "words"), [({"yield": "yeild"}, "not a name of this campaign"), ({"y": "yield"}, "no column 'y'")]
)
def test_a_slip_in_a_mapping_is_refused(columns, words):
    with pytest.raises(Invalid, match=words):
        read(CLEAN, columns=columns)


def test_limits_are_named():
    assert len(read_results(CLEAN.encode(), SPEC, max_rows=2).rows) == 2
    with pytest.raises(TooLarge, match="at most 1 rows"):
        read_results(CLEAN.encode(), SPEC, max_rows=1)
    with pytest.raises(TooLarge, match="2,000 columns"):
        read(CLEAN + "1," * 3000)
    with pytest.raises(Invalid, match="more than 10,000 values are bad"):
        read(CLEAN + "x,None,x,x\n" * 4000)


@given(st.text('0123456789.,;"\n\t e-+%#(a\u0663\xa0', max_size=40))
def test_any_text_gives_rows_or_a_cause(text):
    try:
        sheet = read("experiment,yield,additive\n1,2,None\n" + text)
    except Invalid as error:
        assert "check its quotes" in str(error)
    else:
        assert sheet.rows[0][1].outcomes == {"yield": 2}
        assert not {fault.row for fault in sheet.faults} & {number for number, _ in sheet.rows}
