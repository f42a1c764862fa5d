import io

import openpyxl

from paretolab.sheets import SheetOptions, read_results
from paretolab.spec import Spec

SPEC = Spec(
    parameters=[
        {"name": "temperature", "min": 20, "max": 300, "unit": "°C"},
        {"name": "additive", "type": "categorical", "values": ["None", "Fly ash"]},
    ],
    objectives=[
        {"name": "yield", "goal": "max", "unit": "%"},
        {"name": "conductivity", "goal": "max"},
        {"name": "heat", "goal": "min", "formula": "2 * temperature"},
    ],
)
HEADER = "temperature,additive,yield,conductivity\n"
CLEAN = HEADER + "200,None,58.5,1234.5\n215.5,Fly ash,,-0.75\n"
EXPECTED = [
    ({"temperature": 200, "additive": "None"}, {"yield": 58.5, "conductivity": 1234.5}),
    ({"temperature": 215.5, "additive": "Fly ash"}, {"conductivity": -0.75}),
]


def read(text, spec=SPEC, **options):
    return read_results(text.encode() if isinstance(text, str) else text, spec, options=SheetOptions(**options))


def values(sheet):
    assert sheet.faults == []
    return [(result.parameters, result.outcomes) for _, result in sheet.rows]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
