PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

WORKERS ?= auto
RELEASE ?= .venv/release

# The tests start hundreds of processes, and each would compile the source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint lint-style lint-types lint-windows wheels faults bench install lock messages

demo: install
	$(BIN)/custode serve --demo

test: lint
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(PYTEST_FLAGS)

lint: lint-style lint-types lint-windows

lint-style: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

lint-types: .venv/dev-installed
	$(BIN)/mypy

lint-windows: .venv/dev-installed
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32

# Asks the package index, so it needs a network.
wheels: .venv/dev-installed
	$(BIN)/pytest tests/test_wheels.py -n 4 --long --no-skips

faults: .venv/dev-installed
	$(BIN)/pytest --long --no-skips -v

bench: .venv/dev-installed .venv/datasette/installed $(RELEASE)/installed
	$(BIN)/python -m benchmarks --release $(RELEASE) $(PARTS)

# Run it after adding or changing a message. Then translate it in domain/locale/it.po.
messages: .venv/dev-installed
	$(BIN)/python -m tests.catalogues

# The yardstick for search has an environment of its own, so that it holds none of Custode's libraries back.
.venv/datasette/installed: requirements/bench.txt | $(BIN)/python
	$(BIN)/python -m venv .venv/datasette
	.venv/datasette/bin/python -m pip install --quiet --disable-pip-version-check --require-hashes -r $<
	touch $@

# Release 0.1.0, the yardstick for imports and exports. It runs in this environment, with the one library that it lacks.
$(RELEASE)/installed: | $(BIN)/python
	mkdir -p $(@D)
	git archive 18ff5d2cbafc3fadb2b103fa849c5e392792c85e | tar -x -C $(@D)
	grep -A 2 '^defusedxml==' $(@D)/requirements/run.txt > $(@D)/lacking.txt
	$(PIP) --no-deps --require-hashes --target $(@D) -r $(@D)/lacking.txt
	touch $@

install: .venv/installed

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Custode needs Python 3.11 to 3.14: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements/run.txt requirements/build.txt pyproject.toml | $(BIN)/python
	$(PIP) --require-hashes -r requirements/run.txt -r requirements/build.txt
	$(PIP) --no-deps --no-build-isolation --editable .
	touch $@

.venv/dev-installed: requirements/dev.txt .venv/installed
	$(PIP) --no-compile --require-hashes -r requirements/dev.txt
	touch $@

# Run it after changing the dependencies in pyproject.toml. uv comes with `make test`.
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header
lock:
	$(LOCK) pyproject.toml -o requirements/run.txt
	$(LOCK) --group build -c requirements/run.txt -o requirements/build.txt
	$(LOCK) pyproject.toml --group dev -c requirements/run.txt -c requirements/build.txt -o requirements/dev.txt
	$(LOCK) --group bench -o requirements/bench.txt
