PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
FOLDERS := events projections rules db simulator audit
DEMO := $(BIN)/tallador
demo: export TALLADOR_DB := build/demo.db

.PHONY: demo test lint format bench typing clean

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[test,lint,bench]"
	touch $@

demo: $(VENV)/installed
	mkdir -p build
	rm -f $(TALLADOR_DB) $(TALLADOR_DB)-wal $(TALLADOR_DB)-shm
	$(DEMO) simulate --rulebook caba --sessions 3 --seed 1
	$(DEMO) simulate --rulebook pba --sessions 3 --seed 1
	$(DEMO) sessions
	$(DEMO) verify
	$(DEMO) replay last --hand 2
	$(DEMO) audit examples/short-all-in.phh --rulebook caba
	$(DEMO) audit examples/short-all-in.phh --rulebook pba; test $$? -eq 1

test: $(VENV)/installed
	$(BIN)/python -m pytest --numprocesses auto --quiet

# mypy, import-linter and editors cannot follow the package mapping, so they read this tree of links.
typing:
	rm -rf .typing
	mkdir -p .typing/tallador
	for path in $(FOLDERS) service/*; do [ $$path = service/__pycache__ ] || ln -s ../../$$path .typing/tallador/; done

lint: $(VENV)/installed typing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	PYTHONPATH=.typing $(BIN)/lint-imports --no-logo

format: $(VENV)/installed
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .

bench: $(VENV)/installed
	$(BIN)/python benchmarks/run.py

clean:
	rm -rf $(VENV) .typing build dist
