PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run share invite test lint bench soak

# A FRIDAY_TUNNEL that was exported to choose the provider of `invite` must not make these public.
run share: export FRIDAY_TUNNEL :=

run: $(VENV)/.runs
	$(BIN)/python -m app serve

share: $(VENV)/.runs
	$(BIN)/python -m app serve --host 0.0.0.0

invite: $(VENV)/.runs
	$(BIN)/python -m app serve --tunnel $(or $(FRIDAY_TUNNEL),cloudflare)

test: $(VENV)/.tests
	@sh tests/install-programs.sh
	$(BIN)/python -m pytest -n 2 --dist worksteal

lint: $(VENV)/.tests node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings
	PATH="$(CURDIR)/node_modules/.bin:$$PATH" $(BIN)/python tools/check_script_types.py

bench: $(VENV)/.tests
	@sh tests/install-programs.sh
	$(BIN)/python -m bench $(SCENARIOS) $(if $(PEER),--peer $(PEER))

soak: $(VENV)/.tests
	@sh tests/install-programs.sh
	$(BIN)/python -m soak $(if $(FAULTS),--faults $(FAULTS)) $(if $(SEED),--seed $(SEED))

# Without python3-venv, Debian makes the first of these and fails before the second.
$(BIN)/python $(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Friday Night needs Python 3.11 or newer. Try: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null \
		|| { echo "This Python cannot make a virtual environment. Try: sudo apt-get install $(notdir $(PYTHON))-venv"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml constraints.txt | $(BIN)/python $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

$(VENV)/.tests: pyproject.toml constraints.txt | $(BIN)/python $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ $(VENV)/.runs

node_modules/.installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "make lint needs Node 18 or newer, and npm. Try: sudo apt-get install npm"; exit 1; }
	npm ci --no-audit --no-fund --ignore-scripts
	@touch $@
