# The first of these that is Python 3.11 to 3.13 builds .venv. Choose one with PYTHON=...
PYTHON ?= python3 python3.13 python3.12 python3.11
SUPPORTED = import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))

RUN = .venv/bin/python -m
INSTALL = $(RUN) pip install --quiet --constraint envs/requirements.txt --editable
SNAKEMAKE = $(RUN) snakemake --cores 8

.PHONY: all full article verify reference pages benchmark benchmark-sets benchmark-page
.PHONY: scaling setup simulation test test-system lint
.NOTPARALLEL:

all: setup
	$(SNAKEMAKE)

full: setup
	$(SNAKEMAKE) full

# After `make full` it stays the full run's article.
article: setup
	$(SNAKEMAKE) article $$(grep -qs '^ "full": true' results/manifest.json && echo full)

verify: setup
	@$(RUN) wordsmooth.publication.verify

# A default run judges the claims by the first seed alone, so its verdicts are kept too.
reference: setup
	$(SNAKEMAKE) reference
	$(SNAKEMAKE) all
	cp results/claims.csv results/reference/default_claims.csv
	$(MAKE) pages

# Keep the tables of `make benchmark` and `make scaling`.
benchmark-page: setup
	cp results/benchmark/*.csv results/benchmark/*.png docs/benchmark
	$(MAKE) pages

pages: setup
	$(RUN) wordsmooth.publication.pages

# Two jobs at most, so that they do not slow each other down.
benchmark: .venv/installed-benchmark
	$(RUN) snakemake --cores 2 benchmark

benchmark-sets: setup
	$(SNAKEMAKE) benchmark_sets

scaling: setup
	$(SNAKEMAKE) scaling

setup: .venv/installed

test: .venv/installed-dev
	$(RUN) pytest --numprocesses 2 --dist loadfile

# `make test` draws 36 of these worlds.
simulation: .venv/installed-dev
	WORDSMOOTH_WORLDS=300 $(RUN) pytest tests/simulation

# The tests that need root, Chromium, Slurm, a download or the results of the default run.
test-system: .venv/installed-dev .venv/installed-benchmark .venv/installed-slurm all
	$(RUN) pytest -m system --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	.venv/bin/lint-imports --no-logo
	PATH="$$PWD/.venv/bin:$$PATH" snakefmt --check Snakefile workflow/Snakefile workflow/rules

.venv/bin/pip:
	@for python in $(PYTHON); do \
	  if "$$python" -c '$(SUPPORTED)' 2> /dev/null; then exec "$$python" -m venv .venv; fi; \
	done; \
	echo "wordsmooth needs Python 3.11 to 3.13. Name one: make PYTHON=/path/to/python3.12" >&2; \
	exit 1

.venv/installed: pyproject.toml envs/requirements.txt | .venv/bin/pip
	$(INSTALL) .
	touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) '.[$*]'
	touch $@
