PYTHON ?= python3
PROFILE ?= thesis
ARGS ?=
NAME = thesis
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
# The version that requirements-opennmt.lock is for.
OPENNMT_PYTHON ?= python3.11
NMT_SIMPLIFY_OPENNMT ?= .venv-opennmt
OPUSFILTER_VENV ?= .venv-opusfilter

.PHONY: install opennmt demo pivot zeroshot lexical study gpu-check test
.PHONY: bench-train bench-quality bench-decode bench-select bench-clean bench-scale bench-lexical

install: $(INSTALLED)

$(INSTALLED): pyproject.toml requirements.lock
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".[dev]"
	touch $@

opennmt: $(NMT_SIMPLIFY_OPENNMT)/.installed

$(NMT_SIMPLIFY_OPENNMT)/.installed: requirements-opennmt.lock
	$(OPENNMT_PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --constraint $< opennmt-py numpy safetensors
	touch $@

$(OPUSFILTER_VENV)/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet opusfilter==3.3.1
	touch $@

demo: $(INSTALLED)
	$(BIN)/nmt-simplify run -m system=pivot,zeroshot profile=demo $(ARGS) --report runs/demo-report.html

pivot zeroshot lexical: $(INSTALLED)
	$(BIN)/nmt-simplify run system=$@ profile=$(PROFILE) $(ARGS)

study: $(INSTALLED)
	$(BIN)/nmt-simplify study experiments/$(NAME).yaml $(ARGS)

gpu-check: $(INSTALLED)
	$(BIN)/nmt-simplify gpu-check $(ARGS)

bench-train: $(INSTALLED) opennmt
	$(BIN)/python -m experiments.bench.training $(ARGS)

bench-quality: $(INSTALLED) opennmt
	$(BIN)/python -m experiments.bench.quality $(ARGS)

bench-decode: $(INSTALLED) opennmt
	$(BIN)/python -m experiments.bench.decoding $(ARGS)

bench-select: $(INSTALLED)
	$(BIN)/python -m experiments.bench.selection $(ARGS)

bench-clean: $(INSTALLED) $(OPUSFILTER_VENV)/.installed
	OPUSFILTER=$(OPUSFILTER_VENV)/bin/opusfilter $(BIN)/python -m experiments.bench.cleaning $(ARGS)

bench-scale: $(INSTALLED)
	$(BIN)/python -m experiments.bench.scale $(ARGS)

bench-lexical: $(INSTALLED)
	$(BIN)/python -m experiments.bench_lexical

# kenlm needs a C++ compiler, which the other targets must do without.
test: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --constraint requirements.lock kenlm || echo "The kenlm test will skip."
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder
