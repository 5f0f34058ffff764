# `make` builds the tools into build/bin. The other targets first install the packages that they lack.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BIN := $(BUILD)/bin
SOURCES = $(wildcard $(shell git ls-files --cached --others --exclude-standard '*.cpp' '*.hpp' '*.c' '*.h'))
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE OPTIONS,TARGET)
build = cmake -S . -B $(1) --log-level=WARNING $(2) $(CMAKE_FLAGS) && cmake --build $(1) -j $(JOBS) --target $(3)
# $(call flags,COMPILER FLAGS) are the options of a test build with just those.
flags = -DMAZEKIT_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS='$(1)'

.PHONY: all demo editor test sanitize portable standalone npm engines fuzz bench package release release-test lint lint-js lint-recipes format clean

all:
	$(call build,$(BUILD),,tools)

demo:
	@.ci/install build
	@! command -v npm >/dev/null || $(MAKE) tools/edit/node_modules || true
	@$(MAKE) all
	$(BIN)/mazekit-map check samples/dungeon samples/pacman/levels
	$(BIN)/mazekit-tree flatten samples/pacman/brains -o $(BUILD)/flat.json
	$(BIN)/mazekit-sim run samples/pacman/scenarios/arcade.sim.json --report $(BUILD)/report.html

# As `all`, with the editor's icons.
editor:
	@.ci/install build icons
	@$(MAKE) tools/edit/node_modules
	@$(MAKE) all

test:
	@.ci/install build icons test
	@$(MAKE) tests/node_modules tools/edit/node_modules
	$(call build,$(BUILD),-DMAZEKIT_TESTS=ON,all)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure

# g++ 12's sanitizers can fail to start where addresses are randomised widely, so setarch turns that off.
sanitize: export ASAN_OPTIONS = exitcode=99
sanitize: export UBSAN_OPTIONS = exitcode=99:print_stacktrace=1
sanitize: export TSAN_OPTIONS = halt_on_error=1
sanitize:
	@.ci/install build icons test
	$(call build,$(BUILD)/asan,$(call flags,-g1 -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS),all)
	setarch -R ctest --test-dir $(BUILD)/asan -j $(JOBS) --output-on-failure -L doctest
	$(call build,$(BUILD)/tsan,$(call flags,-g1 -fsanitize=thread),all)
	setarch -R $(BUILD)/tsan/bin/mazekit-tests --test-case='*thread*,*jobs*,*plugin*,*own game*'

# Replays must verify under another compiler and standard library, optimised and not.
portable:
	@.ci/install build clang
	for level in O0 O2; do \
	    $(call build,$(BUILD)/clang-$$level,-DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
	        -DCMAKE_CXX_FLAGS="-$$level -stdlib=libc++",mazekit-replay) && \
	    $(BUILD)/clang-$$level/bin/mazekit-replay verify tests/version-1/pacman || exit; \
	done

# Compiles each source alone, so that none leans on what the others of its folder include. Nothing is generated.
standalone:
	@.ci/install build clang
	git ls-files 'lib/mazekit/*.cpp' 'tools/*.cpp' ':!*_windows.cpp' | \
	    xargs -n 1 -P $(JOBS) clang++-19 -std=c++20 -fsyntax-only -w -Ilib -Itools -DMAZEKIT_VERSION='""' -DTOOL_MAIN=sim_main

# The runtime for JavaScript, packed in $(BUILD)/npm.
npm:
	@.ci/install icons wasm
	@$(MAKE) tests/node_modules
	$(MAKE) -C lib/bindings/js OUT=$(abspath $(BUILD)/npm)

# Brains must do the same natively, on Windows and Arm, and from JavaScript and C#.
engines: npm
	@.ci/install build mingw wine engines
	@$(MAKE) all
	$(MAKE) -j $(JOBS) -C tests/engines BUILD=$(abspath $(BUILD))

SECONDS_EACH ?= 180
TARGETS ?= level legend project tree expression machine test scenario keys replay shard rows brain
fuzz:
	@.ci/install build icons test clang
	$(call build,$(BUILD)/fuzzing,-DCMAKE_CXX_COMPILER=clang++-19 $(call flags,-O1 -g1 -fsanitize=fuzzer-no-link \
	    -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS),mazekit-fuzz mazekit-tree)
	printf '%s\n' $(TARGETS) | xargs -n 1 -P $(JOBS) tests/fuzz/run $(BUILD)/fuzzing/bin $(SECONDS_EACH)

bench:
	@.ci/install build icons test
	$(call build,$(BUILD),-DMAZEKIT_TESTS=ON,tools mazekit-bench)
	$(BIN)/mazekit-bench
	python3 tests/bench/commands.py $(BIN)

package: editor
	@.ci/install package
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/package

# Two archives that need nothing installed. The libraries in them are built from Debian's sources.
RELEASE := $(BUILD)/release
bundle = -DMAZEKIT_BUNDLE=$(abspath $(RELEASE)/sources)
release:
	@.ci/install build icons mingw release
	@$(MAKE) tools/edit/node_modules $(RELEASE)/sources/complete
	$(call build,$(RELEASE)/linux,$(bundle),tools)
	$(call build,$(RELEASE)/windows,$(bundle) --toolchain $(abspath lib/cmake/mingw.cmake),tools)
	for system in linux windows; do cpack --config $(RELEASE)/$$system/CPackConfig.cmake -B $(RELEASE) || exit; done

$(RELEASE)/sources/complete: .ci/fetch-sources
	.ci/fetch-sources $(@D)

# Tries the archives: Windows' under Wine, and Linux's in a bare Debian 13, which needs root.
release-test: release
	@.ci/install test wine release-test
	$(call build,$(BUILD),-DMAZEKIT_TESTS=ON,mazekit-tests)
	tests/release/wine $(RELEASE)/mazekit-*-windows-x64.zip $(BIN)
	tests/release/bare trixie $(RELEASE)/mazekit-*-linux-x64.tar.gz

lint:
	@.ci/install build icons test lint
	@$(MAKE) lint-js lint-recipes
	@clang-format-19 --dry-run --Werror $(SOURCES)
	cmake -S . -B $(BUILD)/lint --log-level=WARNING -DMAZEKIT_TESTS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
	run-clang-tidy-19 -p $(BUILD)/lint -j $(JOBS) -quiet -config-file .clang-tidy \
	    -extra-arg=-Wno-ignored-optimization-argument '^(?!.*embedded_)'

lint-js: tests/node_modules
	tests/node_modules/.bin/eslint -c tests/lint/eslint.config.js lib tools/edit/page samples tests/browser tests/engines
	tests/node_modules/.bin/tsc -p tests/lint/tsconfig.browser.json
	tests/node_modules/.bin/tsc -p tests/lint/tsconfig.node.json

# Debian 12 has no actionlint, so it comes from conda-forge.
ACTIONLINT ?= $(or $(shell command -v actionlint),$(BUILD)/actionlint/bin/actionlint)
lint-recipes: $(ACTIONLINT)
	$(ACTIONLINT) samples/ci/github*.yml

$(BUILD)/actionlint/bin/actionlint:
	@command -v micromamba >/dev/null || { echo "Install actionlint, or micromamba to fetch it with."; exit 1; }
	micromamba create -q -y -p $(abspath $(BUILD)/actionlint) -c conda-forge actionlint

%/node_modules: %/package-lock.json
	@echo "Installing the npm packages of $*/package.json"
	npm ci --prefix $* --no-audit --no-fund --ignore-scripts && touch $@

format:
	@clang-format-19 -i $(SOURCES)

clean:
	rm -rf $(BUILD)
