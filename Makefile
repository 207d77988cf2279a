PYTHON ?= python3
BRIEFS ?= examples
BIN := .venv/bin
FOLDERS := cli exports graph loaders ontology
DEMO := $(BIN)/briefgraph --workspace build/demo/workspace

.PHONY: demo test lint bench

demo: .venv/.core
	rm -rf build/demo
	-$(DEMO) ingest "$(BRIEFS)"
	$(DEMO) unanchored
	$(DEMO) export -o build/demo/graph.ttl
	$(DEMO) explore -o build/demo/graph.html

test: lint
	$(BIN)/pytest -n auto

lint: .venv/.dev build/typing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=build/typing $(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python benchmarks/speed.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.core

# Type checkers cannot follow setuptools' package-dir mapping, so they read these links.
build/typing:
	mkdir -p $@/briefgraph
	for folder in $(FOLDERS); do ln -s ../../../$$folder $@/briefgraph/$$folder; done
