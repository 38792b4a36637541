PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
DEMO := build/demo/$(SCRIPTS)/tallador
FOLDERS := text events projections rules db histories simulator audit
SOURCES := pyproject.toml setup.py $(shell find $(FOLDERS) service compiling -type f -not -name '*.pyc')
COMPILED := PYTHONPATH=$(CURDIR)/build/compiled

.PHONY: demo test test-compiled proof mutation lint format bench typing clean

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@

node_modules/installed: package.json package-lock.json
	npm ci --no-audit --no-fund --silent
	touch $@

# The demo runs what a user gets from `pip install .`, which is compiled where there is a C compiler.
build/wheel/built: $(SOURCES)
	@echo "Building Tallador. Compiling the engine takes a few minutes."
	rm -rf build/wheel build/lib*
	$(PYTHON) -m venv build/demo
	build/demo/$(SCRIPTS)/python -m pip wheel --quiet --no-deps --wheel-dir build/wheel .
	touch $@

build/demo/installed: build/wheel/built
	build/demo/$(SCRIPTS)/python -m pip install --quiet --no-deps --force-reinstall build/wheel/*.whl
	build/demo/$(SCRIPTS)/python -m pip install --quiet build/wheel/*.whl
	touch $@

build/compiled/installed: build/wheel/built .venv/installed
	rm -rf build/compiled
	$(BIN)/python -m pip install --quiet --no-deps --target build/compiled build/wheel/*.whl
	$(COMPILED) $(BIN)/tallador --lang en --version | grep compiled
	touch $@

demo: export TALLADOR_DB := build/demo.db
demo: build/demo/installed
	rm -f $(TALLADOR_DB) $(TALLADOR_DB)-wal $(TALLADOR_DB)-shm
	$(DEMO) --version
	$(DEMO) simulate --rulebook caba --blinds 500/1.000 --sessions 3 --seed 1
	$(DEMO) simulate --rulebook pba --blinds 500/1.000 --sessions 3 --seed 1
	$(DEMO) sessions
	$(DEMO) verify
	$(DEMO) replay last --hand 2
	$(DEMO) audit examples/all-in-corto.txt --rulebook caba
	$(DEMO) audit examples/all-in-corto.txt --rulebook pba; test $$? -eq 1
	$(DEMO) replay last --html build/demo.html

test: .venv/installed
	$(BIN)/python -m pytest --numprocesses auto --quiet

test-compiled: build/compiled/installed
	$(COMPILED) $(BIN)/python -m pytest --numprocesses auto --quiet \
		tests/rules tests/floor tests/projections tests/simulator tests/audit tests/service tests/release tests/disputes \
		tests/compiling/test_same_results.py
	$(BIN)/python tests/release/digests.py > build/interpreted.txt
	$(COMPILED) $(BIN)/python tests/release/digests.py | diff build/interpreted.txt -

proof: .venv/installed
	cd tests && ../$(BIN)/python -m proof.long_runs

mutation: .venv/installed
	$(BIN)/python tests/mutation/run.py

# mypy, import-linter and editors cannot follow the package mapping, so they read this tree of links.
typing:
	rm -rf .typing
	mkdir -p .typing/tallador
	for path in $(FOLDERS) service/*; do [ $$path = service/__pycache__ ] || ln -s ../../$$path .typing/tallador/; done

lint: .venv/installed node_modules/installed typing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	PYTHONPATH=.typing $(BIN)/lint-imports --no-logo
	$(BIN)/python .ci/check_javascript.py node_modules

format: .venv/installed node_modules/installed
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	$(BIN)/python .ci/check_javascript.py node_modules --write

bench: build/compiled/installed
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(COMPILED) $(BIN)/python benchmarks/run.py $(ONLY)

clean:
	rm -rf .venv .typing node_modules build dist
