PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint setup setup-bench check-install lock

demo: setup
	$(BIN)/paretolab demo

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Installs the last commit as a user would, and tries it there. Then looks for what Windows lacks.
check-install: setup
	PYTHON=$(PYTHON) .ci/check-install
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/windows shared/paretolab services/*/paretolab_*

setup: .venv/installed

# Wheels only: nothing is compiled, so a library with no wheel for this machine fails in seconds, by name.
INSTALL := $(BIN)/pip install --only-binary :all: --constraint requirements.txt --editable

.venv/installed: pyproject.toml requirements.txt .python-version
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("paretolab needs Python 3.15 or later, and this is %d.%d: try make PYTHON=python3.15" % sys.version_info[:2])'
	@$(BIN)/python -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	$(INSTALL) ".[dev]"
	touch $@

setup-bench: setup
	$(INSTALL) ".[dev,bench]"

# Pins the latest release of everything that pyproject.toml needs, for every platform.
lock: setup
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --upgrade --only-binary :all: --no-annotate \
		--custom-compile-command "make lock" --quiet --output-file requirements.txt
