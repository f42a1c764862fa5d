PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint setup setup-bench lock

demo: setup
	$(BIN)/paretolab demo

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable ".[dev]"
	touch $@

setup-bench: setup
	$(BIN)/pip install --quiet --constraint requirements.txt --editable ".[dev,bench]"

# Pin what .venv holds now. torch's local label (+cpu) is dropped, so that the pin fits every build.
lock:
	{ echo "# The tested versions, used as constraints. Written by \`make lock\`."; \
	  $(BIN)/pip freeze --exclude-editable | sed 's/+[a-z0-9]*$$//'; } > requirements.txt
