# A front for CMake that first installs what is missing. CMAKE_FLAGS is passed on, as in CMAKE_FLAGS=-DCISTERN_CUDA=OFF.
VENV := build/venv
SOURCES = $(shell git ls-files '*.h' '*.cpp' '*.cu' '*.cuh')

.PHONY: cistern demo web test bench lint format configure clean

cistern: configure
	cmake --build build --target cistern

demo: cistern
	build/cistern render --size 1280x720 -o demo.png
	@echo "The picture is demo.png"

# The page's shaders are those of the native build.
web: configure
	scripts/install web
	scripts/fetch-for-web build/web-tools
	cmake --build build --target wgsl
	PATH="$$PATH:$(CURDIR)/build/web-tools/emscripten/bin" sh -c \
	  'emcmake cmake -S apps/web -B build/web-objects -G Ninja --log-level=WARNING && cmake --build build/web-objects'
	@echo "The page is in build/web. To try it: python3 -m http.server --bind 127.0.0.1 --directory build/web"

test: $(VENV)/ready configure
	cmake --build build
	ctest --test-dir build --output-on-failure --parallel $$(nproc)

bench: $(VENV)/ready configure
	@test -n "$(SCENES)" || { echo "Name the folder of scenes: make bench SCENES=FOLDER" >&2; exit 2; }
	cmake --build build --target cistern-bench
	rm -rf build/bench-cache/race
	build/cistern-bench "$(SCENES)" $(TABLES)
	test ! -d build/bench-cache/race || $(VENV)/bin/python bench/race.py build/bench-cache/race

lint: $(VENV)/ready configure
	scripts/install lint
	clang-format --dry-run --Werror $(SOURCES)
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy --strict src bench tests
	run-clang-tidy -quiet -p build '\.cpp$$'

format: $(VENV)/ready
	clang-format -i $(SOURCES)
	$(VENV)/bin/ruff format

configure:
	scripts/install build
	@$(MAKE) --silent $(VENV)/webgpu || echo "WebGPU is left out, since pip could not fetch wgpu and slangtorch" >&2
	cmake -B build -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

# Of these two, only wgpu-native and the Slang compiler are wanted.
$(VENV)/webgpu:
	scripts/install build
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-deps wgpu==0.33.0 slangtorch==1.3.22
	chmod +x $(VENV)/lib/*/site-packages/slangtorch/bin/slangc
	touch $@

$(VENV)/ready: $(VENV)/webgpu
	scripts/install test
	$(VENV)/bin/pip install --quiet numpy flip-evaluator matplotlib pillow playwright pytest ruff==0.17.8 mypy==2.5.0
	touch $@

clean:
	rm -rf build
