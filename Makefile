PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run share test lint bench

run: $(VENV)/.runs
	$(BIN)/python -m app serve

share: $(VENV)/.runs
	$(BIN)/python -m app serve --host 0.0.0.0

test: $(VENV)/.tests
	@sh tests/install-programs.sh
	$(BIN)/python -m pytest -n 2 --dist worksteal

lint: $(VENV)/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.tests
	@sh tests/install-programs.sh
	$(BIN)/python -m bench $(SCENARIOS) $(if $(PEER),--peer $(PEER))

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Friday Night needs Python 3.11 or newer. Try: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

$(VENV)/.tests: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ $(VENV)/.runs
