"""Sheets all the way: from a file, through the client, into a campaign."""

import pytest

from paretolab.client import Client
from paretolab.errors import Invalid
from tests.sheets.samples import EXPECTED, HEADER, SPEC, saved, workbook

UNTIDY = (
    "Run 7\n\n" + HEADER.upper().replace(",", " ; ") + "°C;;%;\n200;none;58,5;1234,5\n;;;\n215,5;Fly ash ;N/A;-0,75\n"
)
FILES = {
    "german.csv": UNTIDY.encode("utf-8-sig"),
    "windows.csv": UNTIDY.encode("cp1252"),
    "unicode.txt": UNTIDY.replace(";", "\t").encode("utf-16"),
    "BOOK.XLSX": saved(workbook(*(line.split(";") for line in UNTIDY.splitlines()))),
}


@pytest.fixture
def campaign(server):
    with Client(server.url) as client:
        yield client.create(SPEC)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("way", ["report_sheet", "add_pool"])
def test_an_untidy_file_is_stored_as_the_clean_one(campaign, tmp_path, name, way):
    (tmp_path / name).write_bytes(FILES[name])
    getattr(campaign, way)(tmp_path / name)
    stored = [(one.parameters, one.outcomes) for one in campaign.experiments()]
    assert stored == [(recipe, readings | {"heat": 2 * recipe["temperature"]}) for recipe, readings in EXPECTED]


def test_a_sheet_with_no_rows_says_so_and_makes_no_pool(campaign, tmp_path):
    (tmp_path / "empty.csv").write_text(HEADER)
    assert "the sheet has no rows under its header" in campaign.report_sheet(tmp_path / "empty.csv").notices
    with pytest.raises(Invalid, match="holds no candidates"):
        campaign.add_pool(tmp_path / "empty.csv")
