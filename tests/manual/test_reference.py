"""What the manual states, beside the code."""

import ast
import re

import pytest
from typer.main import get_command

from paretolab import limits
from paretolab.errors import ParetolabError
from paretolab.settings import Settings
from paretolab.web.routing import JSON_BRACKETS
from paretolab_cli.main import app
from paretolab_emulator import rigs
from paretolab_emulator.wire import MAX_NOISE
from paretolab_metrics.wire import EXPERIMENTS_IN_ALL, RUNS, TRUE_POINTS
from paretolab_optimiser.store.archive import FORMAT
from paretolab_optimiser.store.schema import REVISION
from tests.manual.names import public_names
from tests.manual.pages import BLOCK, PAGES, ROOT, text

PROGRAM = get_command(app)
SOURCES = ("shared", "services", "tests", "benchmarks", "examples", "studies", "k8s")
# The reader makes or downloads these.
READERS_OWN = {
    "k8s/overlays/lab/kustomization.yaml",
    "concrete_slump/",
    "printing_3d/",
    "reizman_suzuki/",
    "thin_film/",
}
# These are the framework's own refusals, which are named after their status.
FRAMEWORK_CODES = {"bad_request", "method_not_allowed"}


def anchors(page):
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def options_of(command):
    return {option for parameter in command.params for option in parameter.opts} | {"--help"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_in_the_index_and_its_links_and_commands_exist(page):
    assert page.name == "README.md" or f"({page.relative_to(ROOT).as_posix()})" in text("README.md")
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page.name)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    for line in re.findall(r"(?:^|`|do |bin/)paretolab ([^`#;\n]+)", text(page.name), re.MULTILINE):
        words, command = line.split(), PROGRAM
        while words and hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        assert {word for word in words if word.startswith("-")} <= options_of(command), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_paths_of_a_page_exist(page):
    """A path may be given from any folder, as `store/schema.py` is."""
    known = [f"/{path.relative_to(ROOT).as_posix()}" for folder in SOURCES for path in (ROOT / folder).rglob("*")]
    named = re.findall(r"`([\w/.-]+\.py|[\w-][\w/-]*/|(?:" + "|".join(SOURCES) + r")/[\w/.-]+)`", text(page.name))
    paths = {f"/{name.rstrip('/')}" for name in set(named) - READERS_OWN} - {f"/{folder}" for folder in SOURCES}
    assert {path for path in paths if not any(one.endswith(path) for one in known)} == set()


@pytest.mark.parametrize("release", sorted(ROOT.glob("tests/manual/released/*.txt")), ids=lambda path: path.stem)
def test_every_name_of_a_release_is_still_there(server, release):
    released = set(release.read_text("utf-8").splitlines())
    assert {"method RemoteCampaign.suggest key=", "route GET /campaigns?name", "setting PARETOLAB_THREADS"} < released
    assert released - public_names(server) == set()


def test_every_command_is_in_the_manual_and_its_table_has_only_real_options():
    manual = "".join(text(page.name) for page in PAGES)
    assert [name for name in PROGRAM.commands if not re.search(rf"(`|paretolab ){name}\b", manual)] == []
    rows = re.findall(r"^\| `(\w+)(.*)", text("first-campaign.md"), re.MULTILINE)
    assert len(rows) > 10
    for name, rest in rows:
        named = [name, *re.findall(r", `(\w+)", rest.partition(" | ")[0])]
        known = set().union(*(options_of(PROGRAM.commands[one]) for one in named))
        assert set(re.findall(r"--[\w-]+", rest)) <= known, name


def test_the_table_of_errors_has_every_code_and_no_other():
    codes = {kind.code for kind in (ParetolabError, *ParetolabError.__subclasses__())} | FRAMEWORK_CODES
    for path in (*ROOT.glob("shared/**/*.py"), *ROOT.glob("services/**/*.py")):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and ast.unparse(call.func) != "Advice":
                given = (word.value for word in call.keywords if word.arg == "code")
                codes |= {value.value for value in given if isinstance(value, ast.Constant)}
    tables = text("limits.md").partition("## Errors")[2].partition("## Platforms")[0]
    cells = re.findall(r"^\|[^|]*\|([^|]*)\|", tables, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", "".join(cells))) - {"code"} == codes


def test_the_table_of_limits_has_every_limit_with_its_value():
    rows = re.findall(r"\| ([\d,e]+)( MB)? \| `([A-Z_]+)` \|", text("limits.md"))
    stated = {name: float(number.replace(",", "")) * (2**20 if unit else 1) for number, unit, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
    reports = f"{RUNS} runs and {EXPERIMENTS_IN_ALL:,} experiments; a true front of {TRUE_POINTS:,} points"
    emulator = f"`noise` of {MAX_NOISE}; {rigs.RIGS} rigs, with {rigs.RIG_BYTES // 2**20} MB"
    assert reports in text("limits.md")
    assert emulator in text("limits.md")
    assert f"{JSON_BRACKETS:,} opening brackets" in text("limits.md")


def test_the_table_of_settings_has_every_setting():
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", text("deploy.md"), re.MULTILINE)) == set(
        map(str.upper, Settings.model_fields)
    )


def test_the_changelog_names_the_stored_formats():
    assert f"database revision {REVISION}, and archive format {FORMAT}" in text("CHANGELOG.md")
