# Each target sets up what it needs: outside programs from apt, Python packages in .venv.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
# Without bytecode, every job and every Snakemake would start three times slower.
INSTALL := $(BIN)/uv pip install --quiet --python .venv --compile-bytecode -c requirements.txt
PYTEST := $(BIN)/pytest -n 2 --dist loadfile --durations 10

TOOLS := mothur vsearch sra-toolkit microbiomeutil-data ampliconnoise
TEST_TOOLS := slurmctld slurmd slurm-client munge iproute2 chromium firefox-esr poppler-utils git time \
  r-bioc-phyloseq r-bioc-summarizedexperiment
PEERS := r-cran-vegan r-cran-lme4 r-cran-sandwich r-bioc-dada2 libopenblas0 git time

.PHONY: demo test lint acceptance bench pins

demo: .venv/installed
	@.ci/install-tools $(TOOLS)
	$(BIN)/twoway simulate -o results/demo/study
	$(BIN)/twoway run --config config/demo.yaml
	$(BIN)/twoway score-demo results/demo

# Tests that ask for no data set run as in a clone that has none.
test: lint
	@.ci/install-tools $(TOOLS) $(TEST_TOOLS)
	TWOWAY_DATA=/nonexistent $(PYTEST) -m 'not data and not acceptance'
	$(PYTEST) -m 'data and not acceptance'

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint --configfile config/paper.yaml --config output=results/lint
	for route in reads table distances; do \
	  $(BIN)/snakemake --lint --config output=results/lint "input={$$route: Makefile}" || exit; \
	done

acceptance: .venv/dev
	@.ci/install-tools $(TOOLS) $(TEST_TOOLS) $(PEERS)
	$(BIN)/pytest -m acceptance --durations 10

bench: .venv/dev
	@.ci/install-tools $(TOOLS) $(PEERS)
	$(BIN)/python -m benchmarks

# After a change to the dependencies in pyproject.toml. Existing pins stay where they can.
pins: $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
	  --no-header --no-annotate --quiet -o requirements.txt

$(BIN)/uv:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || .ci/install-tools python3 python3-venv
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("twoway needs Python 3.11 or later: make PYTHON=/path/to/one")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt uv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/uv
	$(INSTALL) -e .
	touch $@

# archetypes, a peer in the benchmarks, has no wheel for Python 3.13.
.venv/dev: .venv/installed
	@.ci/install-tools g++ python3-dev
	$(INSTALL) -e '.[dev]'
	touch $@
