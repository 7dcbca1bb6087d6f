# A front for CMake that first installs what is missing. CMAKE_FLAGS is passed on, as in CMAKE_FLAGS=-DCISTERN_CUDA=OFF.
VENV := build/venv
PYTHON := python3
PIP := $(VENV)/bin/pip install --quiet --disable-pip-version-check --no-warn-conflicts
MYPY := MYPYPATH=build/python $(VENV)/bin/mypy --strict
SOURCES = $(shell git ls-files '*.h' '*.cpp' '*.cu' '*.cuh')

.PHONY: cistern demo web python wheel test test-wheel bench lint format configure clean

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

python: $(VENV)/tools configure
	cmake --build build --target cistern python

# PYTHON chooses whom it is for. ccache supplies what build/ has compiled. Open Image Denoise would double its size.
wheel: $(VENV)/tools
	scripts/install build
	rm -rf build-wheel/bare && mkdir -p build-wheel && ln -sfn ../$(VENV) build-wheel/venv
	CXX="$${CXX:-c++}" CMAKE_ARGS='-DCMAKE_DISABLE_FIND_PACKAGE_OpenImageDenoise=ON '"$(CMAKE_FLAGS)" \
	  $(VENV)/bin/pip --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')" wheel . --verbose \
	  --disable-pip-version-check --no-deps --config-settings build-dir=build-wheel --wheel-dir build-wheel/bare
	rm -f dist/cistern_render-*.whl
	PATH="$(CURDIR)/$(VENV)/bin:$$PATH" python python/finish_wheel.py build-wheel/bare/*.whl dist

test-wheel: wheel
	CISTERN_PYTHON="$(PYTHON)" $(VENV)/bin/python -B -m pytest -p no:cacheprovider tests/wheel

test: $(VENV)/ready configure
	cmake --build build
	ctest --test-dir build --output-on-failure --parallel $$(nproc)

bench: $(VENV)/ready configure
	@test -n "$(SCENES)" || { echo "Name the folder of scenes: make bench SCENES=FOLDER" >&2; exit 2; }
	cmake --build build --target cistern-bench
	rm -rf build/bench-cache/race
	build/cistern-bench "$(SCENES)" $(TABLES)
	test ! -d build/bench-cache/race || $(VENV)/bin/python bench/race.py build/bench-cache/race

lint: $(VENV)/ready python
	scripts/install lint
	clang-format-22 --dry-run --Werror $(SOURCES)
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(MYPY) src bench tests/viewer python/*.py
	$(MYPY) --package cistern
	run-clang-tidy-22 -quiet -p build $(filter %.cpp,$(SOURCES))

format: $(VENV)/ready
	scripts/install lint
	clang-format-22 -i $(SOURCES)
	$(VENV)/bin/ruff format

configure:
	scripts/install build
	@$(MAKE) --silent $(VENV)/webgpu || echo "WebGPU is left out, since pip could not fetch wgpu and slangtorch" >&2
	cmake -B build -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

$(VENV)/webgpu:
	scripts/install build
	scripts/fetch-webgpu python3 $(VENV)

$(VENV)/tools: $(VENV)/webgpu Makefile
	$(PIP) auditwheel 'nanobind>=3.1,<4' numpy patchelf pytest wheel
	touch $@

$(VENV)/ready: $(VENV)/tools
	scripts/install test
	$(PIP) cffi cryptography dask distributed flip-evaluator matplotlib pillow playwright ruff==0.17.8 mypy==2.5.0
	touch $@

clean:
	rm -rf build build-wheel dist
