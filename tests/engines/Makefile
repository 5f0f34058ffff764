# Builds the runtime and its bindings and tests them. Run `make engines` at the top of the repository, which first
# installs the toolchains and builds mazekit-tree and the npm package. CROSS adds platforms: `windows`, `arm` or both.
TOP := $(abspath ../..)
BUILD ?= $(TOP)/build
OUT := $(BUILD)/engines
CSHARP := $(addprefix $(OUT)/csharp/,player.exe boss.exe binding-test.exe)
export MAZEKIT_SOURCE := $(TOP)
export MAZEKIT_BIN ?= $(BUILD)/bin
export MAZEKIT_WASM := $(BUILD)/npm/runtime.wasm
export MAZEKIT_CROSS := $(CROSS)

.PHONY: test bench seeds native windows arm scripts js love stream

test: native $(CROSS) js love $(CSHARP)
	node --test $(addprefix $(OUT)/js/,$(wildcard *.test.js))

bench: js
	cd $(OUT)/js && npm install --silent --no-audit --no-fund --ignore-scripts mistreevous@4.3.1 && node bench.js

# Inputs for the fuzzer, in the folder $(CORPUS).
seeds: native scripts
	node $(OUT)/js/seeds.js $(CORPUS)

windows: OPTIONS := -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix \
                    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix
arm: OPTIONS := -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
native windows arm:
	cmake -S . -B $(OUT)/$@ --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=ON $(OPTIONS) \
	    -DCMAKE_CXX_COMPILER_LAUNCHER="$$(command -v ccache)"
	cmake --build $(OUT)/$@

# The scripts run where the packed module is installed, as a user's would, and the sample must fit its types.
scripts:
	rm -rf $(OUT)/js && mkdir -p $(OUT)/js/boss && echo '{"type": "module"}' > $(OUT)/js/package.json
	cp *.js $(OUT)/js && cp $(TOP)/samples/engines/js/*.js $(TOP)/samples/engines/js/*.sim.json $(OUT)/js/boss

js: scripts
	cd $(OUT)/js && npm install --silent --offline --no-audit --no-fund $(BUILD)/npm/mazekit-runtime-*.tgz
	$(TOP)/tests/node_modules/.bin/tsc --checkJs --strict --noEmit --target es2022 --module node16 $(OUT)/js/boss/game.js

# A folder for each program, with the binding and the library in it, as a game would have.
love: native
	rm -rf $(OUT)/love && mkdir -p $(OUT)/love && cp -r $(TOP)/samples/engines/love $(OUT)/love/boss
	for name in player binding-test; do \
	    mkdir $(OUT)/love/$$name && cp love/conf.lua $(OUT)/love/$$name && cp love/$$name.lua $(OUT)/love/$$name/main.lua; done
	for folder in $(OUT)/love/*; do cp $(TOP)/lib/bindings/lua/mazekit.lua $(OUT)/native/libmazekit-runtime.so $$folder; done

# Debian has no .NET, so it comes from conda-forge.
DOTNET ?= $(BUILD)/dotnet/lib/dotnet
stream: native $(DOTNET)
	$(MAZEKIT_BIN)/mazekit-tree compile $(TOP)/samples/arena/enemy.fsm.json -o $(OUT)/boss.brain
	stream/run $(DOTNET) $(OUT)/native $(OUT)/stream $(OUT)/boss.brain

$(BUILD)/dotnet/lib/dotnet:
	micromamba create -q -y -p $(BUILD)/dotnet -c conda-forge dotnet-sdk

$(OUT)/csharp/player.exe: Player.cs
$(OUT)/csharp/boss.exe: $(TOP)/samples/engines/csharp/Boss.cs
$(OUT)/csharp/binding-test.exe: BindingTest.cs
$(CSHARP): $(TOP)/lib/bindings/csharp/Mazekit.cs
	mkdir -p $(@D) && mcs -langversion:7 -warnaserror -out:$@ $^
