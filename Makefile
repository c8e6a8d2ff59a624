PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test check bench reference

demo: .venv/installed
	$(BIN)/touchline demo $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest $(ARGS)

check: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks $(ARGS)

# Rewrites the generated pages and schemas under docs/.
reference: .venv/dev-installed
	$(BIN)/python -m docs.generate

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@ .venv/installed
