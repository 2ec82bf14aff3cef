# Each target installs what it needs into .venv/ and node_modules/. Only Python 3.11+ and make are assumed.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
TOOLS := $(VENV)/tools
PIP_INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
BROWSERS := webkit2gtk-driver xvfb xauth $(if $(shell which firefox),,firefox-esr)
SLOW := tests/release tests/browser/test_every_page.py tests/browser/test_function_sketch_search.py \
	tests/boosting/test_compiled.py tests/content/test_report.py
IS_RECENT := 'import sys; sys.exit(sys.version_info < (3, 11))'
WITH_NODE := PATH="$(CURDIR)/$(TOOLS)/bin:$$PATH"

.PHONY: site test check release-check other-browsers bench screenshot chromium

site: $(VENV)/has-stagewise
	$(BIN)/stagewise build

# ARGS goes to pytest: make test ARGS="-k losses"
test: chromium node_modules/.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(addprefix --ignore ,$(SLOW)) $(ARGS)

# The slow checks: every page at every width, installs, released projects, other browsers and the like.
release-check: chromium other-browsers node_modules/.installed
	$(WITH_NODE) xvfb-run --auto-servernum $(BIN)/pytest --numprocesses 2 $(SLOW) $(ARGS)

# mypy reads the benchmarks too, so it needs their libraries.
check: $(VENV)/has-dev $(VENV)/has-bench node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(WITH_NODE) node_modules/.bin/eslint
	$(WITH_NODE) node_modules/.bin/tsc
	$(TOOLS)/bin/actionlint

# ARGS names suites: make bench ARGS=fitting
bench: chromium $(VENV)/has-bench
	@$(BIN)/python -m benchmarks $(ARGS)

screenshot: site chromium
	$(BIN)/python -m docs.screenshot

chromium: $(VENV)/has-dev
	@if $(BIN)/python -m tests.support.chromium; then :; \
	elif [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		apt-get update -qq && apt-get install -qq --no-install-recommends chromium fonts-liberation; \
	else \
		$(BIN)/playwright install chromium; \
	fi

other-browsers:
	@which WebKitWebDriver xvfb-run >/dev/null && { which firefox-esr || which firefox; } >/dev/null || \
		{ $(AS_ROOT) apt-get update -qq && $(AS_ROOT) apt-get install -qq --no-install-recommends $(BROWSERS); }

$(VENV)/has-stagewise: pyproject.toml constraints.txt
	@$(PYTHON) -c $(IS_RECENT) || { echo "Stagewise needs Python 3.11 or newer, and $(PYTHON) is not. Name one: make PYTHON=python3.12" >&2; exit 1; }
	$(BIN)/python -c $(IS_RECENT) 2>/dev/null && test -x $(BIN)/pip || $(PYTHON) -m venv --clear $(VENV)
	$(PIP_INSTALL) .
	@touch $@

$(VENV)/has-dev $(VENV)/has-bench: $(VENV)/has-%: $(VENV)/has-stagewise
	$(PIP_INSTALL) ".[$*]"
	@touch $@

$(VENV)/has-tools: .ci/install_tools.py | $(VENV)/has-dev
	$(BIN)/python .ci/install_tools.py $(TOOLS)
	@touch $@

node_modules/.installed: package.json $(VENV)/has-tools
	$(WITH_NODE) $(TOOLS)/bin/npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@
