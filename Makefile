PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test quick lint evaluate docs constraints

demo: .venv/.product  ## Check an example draft, which fails with status 3, and then its mended twin
	$(BIN)/factaudit models --language en
	$(BIN)/factaudit check examples/draft.md --evidence examples/sources --offline; test $$? = 3
	$(BIN)/factaudit check examples/sound-draft.md --evidence examples/sources --offline

test: lint  ## Lint, types, import rules and all tests
	scripts/install_test_programs.sh
	$(BIN)/factaudit models
	$(BIN)/pytest -q -rs

quick: lint  ## The same without the tests that load a model, a browser or a database
	$(BIN)/pytest -q -m "not slow"

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

evaluate: .venv/.product  ## Measure the judge on the drafts in evaluation/, the unread ones first
	$(BIN)/factaudit eval evaluation/unread.jsonl --offline
	$(BIN)/factaudit eval evaluation/open.jsonl --offline
	$(BIN)/python benchmarks/derived_by_chance.py

docs: .venv/.tools  ## Write the generated pages again
	$(BIN)/python scripts/write_reference.py

constraints:  ## Pin the versions that are installed
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/.product: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	touch $@

.venv/.tools: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[dev]'
	touch $@ .venv/.product

$(BIN)/pip:
	@$(PYTHON) scripts/check_platform.py
	$(PYTHON) -m venv .venv
