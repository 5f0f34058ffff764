# `make` builds the tools into build/bin. The other targets first install the packages that they lack.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BIN := $(BUILD)/bin
SOURCES = $(wildcard $(shell git ls-files --cached --others --exclude-standard '*.cpp' '*.hpp'))
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE OPTIONS,TARGET)
build = cmake -S . -B $(1) --log-level=WARNING $(2) $(CMAKE_FLAGS) && cmake --build $(1) -j $(JOBS) --target $(3)

.PHONY: all editor demo test bench lint lint-js format clean

all:
	$(call build,$(BUILD),,tools)

# As `all`, with what the tree editor needs. Without its icons it still works.
editor:
	@.ci/install build editor
	-@$(MAKE) tools/edit/node_modules
	@$(MAKE) all

demo: editor
	$(BIN)/mazekit-map check samples/pacman/levels
	$(BIN)/mazekit-tree flatten samples/pacman/brains -o $(BUILD)/flat.json
	$(BIN)/mazekit-sim run samples/pacman/levels

test:
	@.ci/install build editor test
	@$(MAKE) tests/node_modules tools/edit/node_modules
	$(call build,$(BUILD),-DMAZEKIT_TESTS=ON,all)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure

bench:
	@.ci/install build test
	$(call build,$(BUILD),-DMAZEKIT_TESTS=ON,mazekit-bench)
	$(BIN)/mazekit-bench $(ROWS)

# clang-tidy reads each folder as one unit, so that it parses the standard library once a folder.
lint:
	@.ci/install build editor test lint
	@$(MAKE) lint-js
	@clang-format-19 --dry-run --Werror $(SOURCES)
	cmake -S . -B $(BUILD)/lint --log-level=WARNING -DMAZEKIT_TESTS=ON -DCMAKE_UNITY_BUILD=ON \
	    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
	run-clang-tidy-19 -p $(BUILD)/lint -j $(JOBS) -quiet -config-file .clang-tidy \
	    -extra-arg=-Wno-ignored-optimization-argument '^(?!.*embedded_)'

lint-js: tests/node_modules
	tests/node_modules/.bin/eslint -c tests/lint/eslint.config.js lib tools/edit/page tests/browser
	tests/node_modules/.bin/tsc -p tests/lint/tsconfig.browser.json
	tests/node_modules/.bin/tsc -p tests/lint/tsconfig.node.json

%/node_modules: %/package-lock.json
	@echo "Installing the npm packages of $*/package.json"
	npm ci --prefix $* --no-audit --no-fund --ignore-scripts && touch $@

format:
	@clang-format-19 -i $(SOURCES)

clean:
	rm -rf $(BUILD)
