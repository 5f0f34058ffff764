# `make` builds the tools into build/bin. The other targets first install the packages that they lack.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BIN := $(BUILD)/bin
SOURCES = $(wildcard $(shell git ls-files --cached --others --exclude-standard '*.cpp' '*.hpp' '*.c' '*.h'))
MAKEFLAGS += --no-print-directory

# ccache is used if it is there. It takes paths from this folder, so that a clone in another finds the same objects.
export CCACHE_BASEDIR := $(CURDIR)
CCACHE = $$(command -v ccache)

# $(call build,FOLDER,CMAKE OPTIONS,TARGET)
build = cmake -S . -B $(1) --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER="$(CCACHE)" $(2) $(CMAKE_FLAGS) && \
    cmake --build $(1) -j $(JOBS) --target $(3)
# $(call flags,COMPILER FLAGS) are the options of a test build with just those.
flags = -DMAZEKIT_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS='$(1)'

.PHONY: all demo editor godot addon test build-sanitized sanitize alone portable npm engines engines-cross fuzz bench package
.PHONY: release release-linux release-windows release-addon release-check test-linux test-windows lint lint-js lint-recipes format clean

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

# The tests run this Godot 4, a path or a command. Unless it is set, Debian's is fetched.
OWN_GODOT := $(abspath $(BUILD))/godot/godot
GODOT ?= $(OWN_GODOT)
export GODOT
godot: $(filter $(OWN_GODOT),$(GODOT))
$(OWN_GODOT): .ci/fetch-godot
	.ci/fetch-godot $(@D)

# The addon for Godot, in $(BUILD)/addons. It uses the libraries of this build.
WITH_ADDON = -DMAZEKIT_GODOT=$(GODOT)
addon:
	@.ci/install build
	@$(MAKE) godot
	$(call build,$(BUILD),$(WITH_ADDON),addon)

test:
	@.ci/install build icons test
	@$(MAKE) tests/node_modules tools/edit/node_modules godot
	$(call build,$(BUILD),-DMAZEKIT_TESTS=ON $(WITH_ADDON),all)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure

# TSan has an operator new of its own beside the tests', which muldefs allows.
sanitized = -DCMAKE_CXX_COMPILER=clang++-19 -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_EXE_LINKER_FLAGS='-no-pie -fuse-ld=lld-19 -z muldefs' $(call flags,-g1 -w $(1))
MEMORY_CHECKS = -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS

# These have line numbers, so ccache would otherwise keep each folder's objects apart.
build-sanitized: export CCACHE_NOHASHDIR = 1
build-sanitized:
	@.ci/install build icons test clang
	$(call build,$(BUILD)/asan,$(call sanitized,$(MEMORY_CHECKS)),all)
	$(call build,$(BUILD)/tsan,$(call sanitized,-fsanitize=thread) -DMAZEKIT_TEST_SUITE=threads,all)

# Sanitizers can fail to start where addresses are randomised widely, so setarch turns that off.
sanitize: export ASAN_OPTIONS = exitcode=99
sanitize: export UBSAN_OPTIONS = exitcode=99:print_stacktrace=1
sanitize: export TSAN_OPTIONS = halt_on_error=1:suppressions="$(CURDIR)/tests/support/tsan-suppressions.txt"
sanitize: build-sanitized
	@$(MAKE) godot
	setarch -R ctest --test-dir $(BUILD)/asan -j $(JOBS) --output-on-failure -L doctest
	setarch -R ctest --test-dir $(BUILD)/tsan -j $(JOBS) --output-on-failure -L doctest --no-tests=error

# Compiles each source and each public header alone, so that none leans on what others include.
alone:
	@.ci/install build clang
	$(call build,$(BUILD)/alone,-DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DMAZEKIT_UNITY=OFF,tools)
	{ grep '^[a-z]' lib/public-headers.txt; echo runtime/runtime.h; } | xargs -P $(JOBS) -I HEADER \
	    $(CXX) -std=c++20 -Wall -Werror -I lib -fsyntax-only -include mazekit/HEADER -x c++ /dev/null

# Replays must verify under another compiler and standard library. `make sanitize` verifies them with no optimisation.
portable:
	@.ci/install build clang
	$(call build,$(BUILD)/portable,-DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++ \
	    -DCMAKE_BUILD_TYPE=Portable,mazekit-replay)
	$(BUILD)/portable/bin/mazekit-replay verify tests/version-1/pacman

# The runtime for JavaScript, packed in $(BUILD)/npm.
npm:
	@.ci/install icons wasm
	@$(MAKE) tests/node_modules
	$(MAKE) -C lib/bindings/js OUT=$(abspath $(BUILD)/npm)

# Brains must do the same natively, and from JavaScript, C# and Lua. The second target adds Windows, Arm and .NET.
engines engines-cross: npm
	@.ci/install build engines $(if $(CROSS),mingw wine arm)
	@$(MAKE) all
	$(MAKE) -j $(JOBS) -C tests/engines BUILD=$(abspath $(BUILD)) CROSS='$(CROSS)' test $(if $(CROSS),stream)
engines-cross: CROSS = windows arm

SECONDS_EACH ?= 180
TARGETS ?= level legend tiled ldtk godot project tree expression machine test scenario keys replay shard rows brain recording
fuzz:
	@.ci/install build icons test clang
	$(call build,$(BUILD)/fuzzing,$(call sanitized,-O1 -fsanitize=fuzzer-no-link $(MEMORY_CHECKS)),mazekit-fuzz mazekit-tree)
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
archive = $(call build,$(RELEASE)/$(1),-DMAZEKIT_BUNDLE=$(abspath $(RELEASE)/sources) $(WITH_ADDON) $(2),tools addon) && \
    cpack --config $(RELEASE)/$(1)/CPackConfig.cmake -B $(RELEASE)
release: release-addon

# One zip, for both systems.
VERSION := $(shell awk '/^project/ {print $$3}' CMakeLists.txt)
release-addon: release-linux release-windows
	rm -rf $(RELEASE)/addons
	for system in linux windows; do cp -r $(RELEASE)/$$system/addons $(RELEASE); done
	cd $(RELEASE) && cmake -E tar cf mazekit-$(VERSION)-godot.zip --format=zip addons

release-linux:
	@.ci/install build icons release
	@$(MAKE) tools/edit/node_modules godot $(RELEASE)/sources/complete
	$(call archive,linux)

release-windows:
	@.ci/install build icons release mingw
	@$(MAKE) tools/edit/node_modules godot $(RELEASE)/sources/complete
	$(call archive,windows,--toolchain $(abspath lib/cmake/mingw.cmake))

$(RELEASE)/sources/complete: .ci/fetch-sources
	.ci/fetch-sources $(@D)

# The checks that take too long for .ci/run.
release-check: alone portable engines-cross test-windows

# Tries the Linux archive in a bare Debian 13, which needs root.
test-linux: release-linux
	@.ci/install bare
	tests/release/bare trixie $(RELEASE)/mazekit-*-linux-x64.tar.gz

# Tries the Windows archive under Wine.
test-windows: release-windows
	@.ci/install test wine
	$(call build,$(BUILD),-DMAZEKIT_TESTS=ON,mazekit-tests)
	tests/release/wine $(RELEASE)/mazekit-*-windows-x64.zip $(BIN) $(RELEASE)/windows/addons

lint:
	@.ci/install build icons test lint
	@$(MAKE) godot lint-js lint-recipes
	@clang-format-19 --dry-run --Werror $(SOURCES)
	cmake -S . -B $(BUILD)/lint --log-level=WARNING -DMAZEKIT_TESTS=ON $(WITH_ADDON) -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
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
