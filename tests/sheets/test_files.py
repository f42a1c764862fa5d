import pytest

from paretolab.errors import Invalid
from paretolab.files import load_document, load_spec

YAML = """\
name: 2026-03-01
parameters:
  - {name: T (°C), min: 1e-3, max: 010}
  - {name: stir, type: categorical, values: [no, on, off, y, 1:30]}
objectives: [{name: y, goal: max}]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_yaml_means_what_it_says(tmp_path, encoding):
    (tmp_path / "c.yaml").write_text(YAML, encoding)
    spec = load_spec(tmp_path / "c.yaml")
    assert spec.name == "2026-03-01"
    assert (spec.parameters[0].name, spec.parameters[0].min, spec.parameters[0].max) == ("T (°C)", 0.001, 10)
    assert spec.parameters[1].values == ["no", "on", "off", "y", "1:30"]


def test_json_may_have_tabs_and_a_byte_order_mark(tmp_path):
    (tmp_path / "c.JSON").write_text('{\n\t"seed": 7\n}', "utf-8-sig")
    assert load_document(tmp_path / "c.JSON") == {"seed": 7}


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("c.yaml", b"seed: 1\nseed: 2\n", 'line 2: found duplicate key "seed"'),
        ("c.json", b'{"seed": 1, "seed": 2}', "duplicate key 'seed'"),
        ("c.json", b'{"seed": 1,}', "line 1"),
        ("c.yaml", b"a: !!python/object/apply:print [1]", "line 1: could not determine a constructor"),
        ("c.yaml", b"name: \x81", "not text in UTF-8"),
        ("c.yaml", b"- 1", "must hold fields"),
        ("c.yaml", YAML.replace("goal", "gaol").encode(), r"objectives\[0\].gaol: unknown field"),
        ("missing.yaml", None, "cannot read"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, data, words):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(Invalid, match=words):
        load_spec(tmp_path / name)
