PYTHON ?= python3
PROFILE ?= thesis
ARGS ?=
NAME = thesis
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
DEV_INSTALLED := $(VENV)/.dev-installed
# The version that requirements-opennmt.lock is for.
OPENNMT_PYTHON ?= python3.11
NMT_SIMPLIFY_OPENNMT ?= .venv-opennmt
OPUSFILTER_VENV ?= .venv-opusfilter
# Another torch, as in `make install TORCH=2.11.0 TORCH_INDEX=https://download.pytorch.org/whl/cu126`.
# The environment remembers the choice, so later targets keep it.
CHOICE := $(VENV)/.torch-choice
remembered = $(shell sed -n 's/^$(1)=//p' $(CHOICE) 2>/dev/null)
TORCH ?= $(call remembered,TORCH)
TORCH_INDEX ?= $(call remembered,TORCH_INDEX)
TORCH_VERSION = $(or $(TORCH),$(shell sed -n 's/^torch==//p' requirements.lock))
# Python compiles the few modules that are used when it first imports them.
PIP_INSTALL = -m pip install --quiet --no-compile
INSTALL_LOCKED = $(BIN)/python $(PIP_INSTALL) --constraint $(VENV)/constraints.txt
PYTEST = OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder

.PHONY: install dev opennmt demo pivot zeroshot lexical study gpu-check rehearse test test-slow always
.PHONY: bench-train bench-quality bench-decode bench-select bench-clean bench-scale bench-busy bench-lexical

install: $(INSTALLED)

# Rewritten only when the choice changes. The old torch goes, as pip takes two builds of a version for the same.
$(CHOICE): always
	@mkdir -p $(@D)
	@printf 'TORCH=%s\nTORCH_INDEX=%s\n' '$(TORCH)' '$(TORCH_INDEX)' > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else \
		if [ -x $(BIN)/pip ]; then $(BIN)/python -m pip uninstall --quiet --yes torch; fi; mv $@.new $@; fi

$(INSTALLED): pyproject.toml requirements.lock $(CHOICE)
	$(PYTHON) -m venv $(VENV)
	sed 's/^torch==.*/torch==$(TORCH_VERSION)/' requirements.lock > $(VENV)/constraints.txt
	$(if $(TORCH_INDEX),$(BIN)/python $(PIP_INSTALL) --index-url $(TORCH_INDEX) torch==$(TORCH_VERSION))
	$(INSTALL_LOCKED) --editable .
	if $(BIN)/python -c 'import sys, torch; sys.exit(not torch.version.cuda)'; then $(INSTALL_LOCKED) --editable ".[gpu]"; fi
	touch $@

dev: $(DEV_INSTALLED)

# kenlm needs a C++ compiler, which the other targets must do without.
$(DEV_INSTALLED): $(INSTALLED)
	$(INSTALL_LOCKED) --editable ".[dev]"
	$(INSTALL_LOCKED) kenlm || echo "The kenlm test will skip."
	touch $@

opennmt: $(NMT_SIMPLIFY_OPENNMT)/.installed

$(NMT_SIMPLIFY_OPENNMT)/.installed: requirements-opennmt.lock
	$(OPENNMT_PYTHON) -m venv $(@D)
	$(@D)/bin/python $(PIP_INSTALL) --constraint $< opennmt-py numpy safetensors
	touch $@

$(OPUSFILTER_VENV)/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python $(PIP_INSTALL) opusfilter==3.3.1
	touch $@

demo: $(INSTALLED)
	$(BIN)/nmt-simplify run -m system=pivot,zeroshot profile=demo $(ARGS) --jobs 2 --report runs/demo-report.html

pivot zeroshot lexical: $(INSTALLED)
	$(BIN)/nmt-simplify run system=$@ profile=$(PROFILE) $(ARGS)

study: $(INSTALLED)
	$(BIN)/nmt-simplify study experiments/$(NAME).yaml $(ARGS)

gpu-check: $(INSTALLED)
	$(BIN)/nmt-simplify gpu-check $(ARGS)

rehearse: $(DEV_INSTALLED)
	$(BIN)/python -m experiments.rehearsal $(ARGS)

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

bench-busy: $(INSTALLED)
	$(BIN)/python -m experiments.bench.busy $(ARGS)

bench-lexical: $(INSTALLED)
	$(BIN)/python -m experiments.bench_lexical

test: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(PYTEST) -m "not slow"

test-slow: $(DEV_INSTALLED)
	$(PYTEST) -m slow
