"""Tables as other optimisers, libraries and editors write them."""

import enum
import io
import itertools

import pandas as pd
import pytest
import xlsxwriter

from paretolab import Client
from paretolab.errors import Invalid
from paretolab.flat import to_result
from paretolab.sheets import read_results
from paretolab.spec import Spec
from tests.lab import answer
from tests.sheets.samples import read, saved, values, workbook

CAMPAIGN = {
    "parameters": [{"name": "temp", "min": 40, "max": 140}, {"name": "time", "min": 1, "max": 60}],
    "objectives": [{"name": "conv", "goal": "max", "unit": "%"}],
    "strategy": "sobol",
}
SPEC = Spec(**CAMPAIGN)
HEADER = ["temp", "time", "conv"]


@pytest.fixture
def campaign(server):
    with Client(server.url) as client:
        yield client.create(CAMPAIGN)


def readings(sheet):
    return [outcomes.get("conv") for _, outcomes in values(sheet)]


def read_book(data):
    return read_results(data, SPEC, workbook=True)


def written(write):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, [60, 10, 0], [70, 25], [80, 25]]):
            sheet.write_row(number, 0, row)
        write(sheet)
    return file.getvalue()


@pytest.mark.parametrize(
    ("write", "rows"),
    [
        (lambda sheet: sheet.write("C3", "=36/48*100"), [3]),
        (lambda sheet: sheet.write("A4", "=A3+10"), [4]),
        (lambda sheet: sheet.write_array_formula("C3:C4", "{=B3:B4*3}"), [3, 4]),
    ],
)
def test_the_zero_that_stands_in_for_a_formula_is_no_reading_but_a_typed_zero_is(write, rows):
    sheet = read_book(written(write))
    assert [fault.row for fault in sheet.faults] == rows
    assert "never calculated" in sheet.faults[0].detail
    assert sheet.rows[0][1].outcomes == {"conv": 0}


def test_a_formula_whose_writer_gave_its_value_is_read():
    assert readings(read_book(written(lambda sheet: sheet.write("C3", "=36/48*100", None, 75)))) == [0, 75, None]


def test_a_formula_that_a_spreadsheet_calculated_to_zero_is_read():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.calc_on_load = False
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write_row(1, 0, [70, 25, "=0/48"])
    assert readings(read_book(file.getvalue())) == [0]


@pytest.mark.parametrize(
    ("number_format", "stored", "shown"),
    [
        *((one, 7.25, 7.25) for one in ("0.00_%", "0.00*%", r"0.00\%", '0.00" %"', "[$%-409]0.00", "0.00;-0.00%")),
        *((one, 0.25, 25) for one in ("0.0%_)", '0.0_"%', r"0.0\"%\"", '"a;b"0%', "[Red]0%;0", "[<1]0%;0")),
        ("[<1]0%;0.00", 7.25, 7.25),
        ("0.00;-0.00%", -0.25, -25),
    ],
)
def test_a_number_is_a_percentage_only_where_a_spreadsheet_multiplies_it(number_format, stored, shown):
    book = workbook(HEADER, [70, 25, stored])
    book.active["C2"].number_format = number_format
    assert readings(read_book(saved(book))) == [shown]


@pytest.mark.parametrize("margin", [[None, "check this"], ["cloudy"], [None, None, 12]])
def test_a_remark_beside_a_row_is_left_out(margin):
    rows = [HEADER, [60, 10, 35], [70, 20, 45, *margin], [80, 30, 55]]
    ragged = "\n".join(",".join(str(cell or "") for cell in row) for row in rows)
    padded = ragged.replace("conv", "conv,,,")
    for sheet in (read_book(saved(workbook(*rows))), read(ragged, SPEC), read(padded, SPEC)):
        assert readings(sheet) == [35, 45, 55]
        assert sheet.notices == ["cells with no header left out as margin notes, in rows: 3"]


def test_a_row_that_was_pushed_aside_has_no_remark():
    assert read("temp,time,conv,note\n60,10,35,5,cloudy\n", SPEC).faults[0].row == 2
    assert read_book(saved(workbook(HEADER, [None, 60, 10, 35]))).faults[0].row == 2
    with pytest.raises(Invalid, match="both have headers"):
        read_book(saved(workbook(HEADER, [60, 10, 35, None, *HEADER], [70, 10, 36, None, 80, 20, 50])))


@pytest.mark.parametrize("first", ["60,10,35", "60.5,10,NA", "60,10,35%,A1"])
def test_a_first_experiment_is_not_taken_for_the_header(first):
    with pytest.raises(Invalid, match="the header is missing"):
        read(f"{first}\n70,20,45\n", SPEC, columns=dict(zip(first.split(","), HEADER, strict=False)))


def test_a_header_may_be_a_number():
    assert readings(read("0,1,2\n70,20,45\n", SPEC, columns=dict(zip("012", HEADER, strict=True)))) == [45]
    assert readings(read("experiment,450\n1,45\n", SPEC, columns={"450": "conv"})) == [45]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_small_file_keeps_its_symbols_with_no_option(encoding):
    words = ["µL", "°C", "é", "Müller", "5±1", "°°°±±±", "CAFÉ", "Größe", "m²", "“ok” …", "# coding: cp437"]
    for first, second in itertools.product(words, repeat=2):
        [(_, result)] = read(f"experiment,conv,{first}\r\n1,2,{second}\r\n".encode(encoding), SPEC).rows
        assert result.metadata == {first: second}


@pytest.mark.parametrize(
    ("header", "word", "status"),
    [
        ("trial_status", "FAILED", "error"),
        ("trial_status", "ABANDONED", "excluded"),
        ("trial_status", "EARLY_STOPPED", "excluded"),
        ("trial_status", "CANDIDATE", "pending"),
        ("state", "FAIL", "error"),
        ("state", "TrialState.PRUNED", "excluded"),
        ("state", "RUNNING", "pending"),
        ("Status", "Failed", "error"),
        ("Run State", "crashed", "error"),
        ("success", "FALSE", "error"),
    ],
)
def test_a_run_that_did_not_finish_stays_off_the_front(campaign, tmp_path, header, word, status):
    (tmp_path / "trials.csv").write_text(f"{header},conv,temp,time\nCOMPLETE,35,60,10\n{word},88,110,40\n")
    receipt = campaign.report_sheet(tmp_path / "trials.csv")
    assert [row.status for row in receipt.results] == ["completed", status]
    assert any(f"stored as {status}" in notice for notice in receipt.notices)
    assert [one.outcomes for one in campaign.front().experiments] == [{"conv": 35}]


def test_a_running_trial_gets_its_final_reading_from_a_later_table(campaign):
    state = enum.IntEnum("TrialState", "RUNNING COMPLETE")
    for now, reading in ((state.RUNNING, 20), (state.RUNNING, 30), (state.COMPLETE, 88)):
        campaign.ingest({"temp": 110, "time": 40, "conv": reading, "state": now})
    assert [(one.status, one.outcomes) for one in campaign.experiments()] == [("completed", {"conv": 88})]


@pytest.mark.parametrize("other", [{"state": "solid"}, {"metadata: state": "FAIL"}, {"pump state": "stopped"}])
def test_a_labs_own_state_is_only_metadata(other):
    result = to_result(SPEC, {"experiment": 1, "conv": 35} | other)
    assert (result.status, result.outcomes) == (None, {"conv": 35})


@pytest.mark.parametrize(
    "header",
    [
        *("conv_sem", "conv std", "Conv Std. Dev.", "conv.se", "convSD", "conv (std)", "conv_stderr", "conv ±"),
        *("conv std (%)", "conv (%) SEM", "std_conv", "sd(conv)", "Standard error of conv", "conv - sigma"),
    ],
)
def test_other_words_for_an_sd_give_one(header):
    assert to_result(SPEC, {"experiment": 1, "conv": 35, header: 2}).sd == {"conv": 2}
    assert read(f"experiment,conv,{header}\n1,35,2\n", SPEC).rows[0][1].sd == {"conv": 2}


def test_the_sd_of_a_mean_is_its_standard_error_and_must_be_in_its_unit():
    assert to_result(SPEC, {"experiment": 1, "conv": 35, "conv_std": 4, "conv_sem": 2}).sd == {"conv": 2}
    assert read("experiment,value,value_sem\n1,35,2\n", SPEC, columns={"value": "conv"}).rows[0][1].sd == {"conv": 2}
    with pytest.raises(Invalid, match="is not in %"):
        to_result(SPEC, {"experiment": 1, "conv": 35, "conv std (ppm)": 2})


def test_a_data_frame_and_a_flat_call_are_read_as_a_sheet_is(server, campaign, caplog):
    rows = {
        "temp": [60, 110],
        "time": 10,
        "conv": [35, 88],
        "conv_sem": 2,
        "conv_var": 4,
        "state": ["COMPLETE", "FAIL"],
    }
    campaign.ingest(pd.DataFrame(rows))
    assert "'conv_var' is not used as the sd" in caplog.text
    for row in pd.DataFrame(rows | {"time": 20}).to_dict("records"):
        reply = answer(server.http.post(f"/campaigns/{campaign.id}/flat", json=row))
        assert "'conv_var' is not used as the sd" in reply["notice"]
    run = [(one.status, one.sd) for one in campaign.experiments() if one.outcomes]
    assert run == [("completed", {"conv": 2}), ("error", {"conv": 2})] * 2


def test_a_line_of_prose_under_the_table_is_a_remark_but_a_mistyped_row_is_not():
    sheet = read("temp,time,conv\n60,10,35\nChecked by Ada\n* oven 2\n70;20;45\nabout 80,30,55\n", SPEC)
    assert "rows left out as units, totals or remarks: 3, 4" in sheet.notices
    assert [fault.row for fault in sheet.faults] == [5, 6]
