# Builds the npm package in $(OUT)/package, and packs it in $(OUT). Run `make npm` at the top of the repository.
TOP := $(abspath ../../..)
OUT ?= $(TOP)/build/npm
RUNTIME := $(TOP)/lib/mazekit/runtime
VERSION := $(shell sed -n 's/^project.mazekit VERSION \([0-9.]*\).*/\1/p' $(TOP)/CMakeLists.txt)
PACKAGE := $(OUT)/package
CLANG := clang++-19 --target=wasm32-wasi
SCRIPTS := $(wildcard *.js)
EXPORTS := malloc free $(sort $(shell cat $(SCRIPTS) | grep -o 'wasm\.mazekit_[a-z_]*' | cut -d . -f 2))

.DELETE_ON_ERROR:

# The WebAssembly is inside a script, so that node, browsers and bundlers all find it with no setting.
$(OUT)/mazekit-runtime-$(VERSION).tgz: $(OUT)/runtime.wasm $(SCRIPTS) package.json README.md
	rm -rf $(PACKAGE) $(OUT)/*.tgz && mkdir $(PACKAGE)
	cp $(SCRIPTS) package.json README.md $(PACKAGE)
	printf '/** @type {string} */\nexport const base64 = "%s";\n' "$$(base64 -w 0 $<)" > $(PACKAGE)/binary.js
	$(TOP)/tests/node_modules/.bin/tsc --checkJs --strict --skipLibCheck --target es2022 --module node16 \
	    --declaration --emitDeclarationOnly $(PACKAGE)/index.js
	cd $(PACKAGE) && npm pkg set version=$(VERSION) && npm pack --silent --pack-destination ..

# The stack is enough for the deepest expression, and comes first so that overflowing it traps.
$(OUT)/runtime.wasm: $(OUT)/fast.o $(OUT)/small.o $(SCRIPTS)
	$(CLANG) $(filter %.o,$^) -o $@ -s -mexec-model=reactor $(EXPORTS:%=-Wl,--export=%) \
	    -Wl,--stack-first,-z,stack-size=524288,--max-memory=2147483648
	wasm-opt -O3 --enable-sign-ext $@ -o $@

# The trees' loop is compiled for speed, and all else for size.
FAST := $(RUNTIME)/tree_runner.cpp
SMALL := $(filter-out $(FAST) %/c_api.cpp,$(sort $(wildcard $(RUNTIME)/*.cpp))) $(abspath glue.cpp)
compile = mkdir -p $(OUT) && printf '\#include "%s"\n' $(1) | $(CLANG) -c -x c++ - -o $@ -I $(RUNTIME) $(2) \
    -std=c++20 -flto -fno-exceptions -fno-rtti -DNDEBUG -Wall

$(OUT)/fast.o: $(wildcard $(RUNTIME)/*)
	$(call compile,$(FAST),-O2)

$(OUT)/small.o: $(wildcard $(RUNTIME)/*) glue.cpp
	$(call compile,$(SMALL),-Oz)
