PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test check bench bench-lab bench-adventures soak ratings examples stored-runs

play: .venv/.play
	@$(BIN)/brasshex

test: .venv/.dev
	$(BIN)/pytest -q -n auto

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks.run
	$(BIN)/python -m tests.benchmarks.records
	$(BIN)/python -m tests.benchmarks.viewing
	$(BIN)/python -m tests.benchmarks.workbench

bench-lab: .venv/.dev
	$(BIN)/python -m tests.benchmarks.mirrors
	$(BIN)/python -m tests.benchmarks.simulator
	$(BIN)/python -m tests.benchmarks.difficulty --rotate --settle

bench-adventures: .venv/.dev
	$(BIN)/python -m tests.benchmarks.adventures

soak: .venv/.dev
	$(BIN)/python -m tests.benchmarks.soak

stored-runs: .venv/.dev
	$(BIN)/python -m tests.saves.stored_runs

ratings: .venv/.play
	$(BIN)/brasshex content rate --write

examples: .venv/.play
	$(BIN)/python -m saves.examples

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Brasshex needs Python 3.15 or later. Try: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.play: pyproject.toml | $(BIN)/python
	@echo "Setting up Brasshex. This happens once."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.play
