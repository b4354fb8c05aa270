PYTHON ?= python3
PROFILE ?= thesis
ARGS ?=
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: install demo pivot zeroshot lexical bench-lexical test

install: $(INSTALLED)

$(INSTALLED): pyproject.toml requirements.lock
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".[dev]"
	touch $@

demo: $(INSTALLED)
	$(BIN)/nmt-simplify run -m system=pivot,zeroshot profile=demo $(ARGS) --report runs/demo-report.html

pivot zeroshot lexical: $(INSTALLED)
	$(BIN)/nmt-simplify run system=$@ profile=$(PROFILE) $(ARGS)

bench-lexical: $(INSTALLED)
	$(BIN)/python experiments/bench_lexical.py

# kenlm needs a C++ compiler, which the other targets must do without.
test: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --constraint requirements.lock kenlm || echo "The kenlm test will skip."
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder
