PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run demo test check bench docs words snapshot

run: $(VENV)/.demo  ## Start the bot, or the demo if there is no token
	$(BIN)/rollwright

demo: $(VENV)/.demo
	$(BIN)/rollwright demo

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ARGS)

docs: $(VENV)/.dev  ## Rewrite the command reference
	$(BIN)/python -m docs.reference

words: $(VENV)/.dev  ## Update the template and the catalogues. NEW=de starts a language
	$(BIN)/python -m tools.messages
	$(BIN)/python -m tools.catalogues $(NEW)

snapshot: $(VENV)/.dev  ## Rewrite the snapshot of the stored format
	$(BIN)/python -m tools.snapshot

# .demo and .dev mark which extra is installed.
$(VENV)/.%: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[$*]"
	touch $@
