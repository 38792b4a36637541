PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
DEMO := build/demo/$(SCRIPTS)/tallador
FOLDERS := text events projections rules db histories simulator audit
PACKAGED := pyproject.toml setup.py MANIFEST.in README.md LICENSE $(FOLDERS) service compiling
SOURCES := $(shell find $(PACKAGED) -name __pycache__ -prune -o -type f -not -name README.md -print)
COMPILED := PYTHONPATH=$(CURDIR)/build/compiled
PLAIN_PIP := build/plain-wheel/venv/$(SCRIPTS)/python -m pip
WINE := PYTHON=build/plain-wheel/venv/bin/python tests/platforms/wine.sh build/windows
WORKERS ?= auto
PYTEST := -m pytest --numprocesses $(WORKERS) --dist worksteal --quiet
# What compiling can change: the engine's own tests, and those that pickle it or hand it bad values.
ENGINE_TESTS := tests/rules tests/floor tests/projections tests/release tests/compiling/test_same_results.py \
	$(foreach name,batch own_players chip,tests/simulator/test_$(name).py) \
	$(foreach name,known_cases planted_faults phh fuzz large_audit,tests/audit/test_$(name).py) \
	tests/service/test_python_api.py tests/disputes/test_disputes.py

# Or each of the many processes that the tests start would translate all its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PRECIOUS: build/%-wheel/built build/python3.%/installed
.PHONY: demo test test-compiled test-windows proof mutation lint format bench pictures typing clean

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@

node_modules/installed: package.json package-lock.json
	npm ci --no-audit --no-fund --silent
	touch $@

# A wheel is built from a copy of the source, so that two can be built at once and none holds a stale file.
build/%-wheel/built: $(SOURCES)
	rm -rf $(@D)
	mkdir -p $(@D)/source
	tar --exclude __pycache__ -cf - $(PACKAGED) | tar -xf - -C $(@D)/source
	$(PYTHON) -m venv $(@D)/venv
	$(@D)/venv/$(SCRIPTS)/python -m pip wheel --quiet --no-deps --wheel-dir $(@D) ./$(@D)/source
	touch $@
build/plain-wheel/built: export TALLADOR_COMPILE := 0

build/compiled/installed: build/compiled-wheel/built .venv/installed
	rm -rf $(@D)
	$(BIN)/python -m pip install --quiet --no-deps --target $(@D) build/compiled-wheel/*.whl
	$(COMPILED) $(BIN)/tallador --lang en --version | grep compiled
	touch $@

build/demo/installed: build/plain-wheel/built
	$(PYTHON) -m venv --clear --without-pip $(@D)
	$(PLAIN_PIP) --python $(@D) install --quiet --no-compile --prefer-binary build/plain-wheel/*.whl
	touch $@

build/windows/created: tests/platforms/wine.sh pyproject.toml | build/plain-wheel/built
	$(WINE) create
	$(WINE) install "$$(echo build/plain-wheel/*.whl)[test]" colorama tzdata # pip reads markers as Linux's.
	touch $@

build/windows/installed: build/windows/created build/plain-wheel/built
	$(WINE) install --no-deps build/plain-wheel/*.whl
	touch $@

build/python3.%/installed: build/plain-wheel/built
	rm -rf $(@D)
	micromamba create --yes --quiet --prefix $(CURDIR)/$(@D) --channel conda-forge python=3.$* pip
	$(@D)/bin/python -m pip install --quiet --no-compile --only-binary :all: "$$(echo build/plain-wheel/*.whl)[test]"
	touch $@

demo: build/demo/installed
	rm -f build/demo.db build/demo.db-wal build/demo.db-shm
	$(DEMO) simulate --rulebook caba --blinds 500/1.000 --chip 100 --sessions 3 --seed 1 --db build/demo/simulated.db
	$(DEMO) replay last --hand 2 --db build/demo/simulated.db
	$(DEMO) verify --db build/demo/simulated.db
	$(DEMO) audit examples/pozo-lateral.txt; test $$? -eq 1
	@echo
	$(DEMO) demo build/demo.db

test: .venv/installed
	$(BIN)/python $(PYTEST) $(TESTS)

test-compiled: build/compiled/installed
	$(COMPILED) $(BIN)/python $(PYTEST) $(or $(TESTS),$(ENGINE_TESTS))
	$(BIN)/python tests/release/digests.py > build/interpreted.txt
	$(COMPILED) $(BIN)/python tests/release/digests.py | diff build/interpreted.txt -

# Windows has no PostgreSQL, browser or compiler here, so their tests are skipped, in CI too.
test-windows: build/windows/installed
	CI= $(WINE) python $(PYTEST) $(TESTS)

test-python3.%: build/python3.%/installed
	build/python3.$*/bin/python $(PYTEST) $(TESTS)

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
	sed -n '/^```python$$/,/^```$$/{/^```/!p;}' docs/python.md > .typing/manual.py
	$(BIN)/mypy --strict .typing/manual.py examples/projection.py examples/studies/pairs.py
	PYTHONPATH=.typing $(BIN)/lint-imports --no-logo
	$(BIN)/python .ci/check_javascript.py node_modules

format: .venv/installed node_modules/installed
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	$(BIN)/python .ci/check_javascript.py node_modules --write

bench: build/compiled/installed
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(COMPILED) $(BIN)/python benchmarks/run.py $(ONLY)

pictures: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[pictures]"
	$(BIN)/python docs/images/take.py

clean:
	rm -rf .venv .typing node_modules build dist
