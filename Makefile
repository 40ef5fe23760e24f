# Shortcuts. The build itself is CMake's, with the presets in CMakePresets.json.
.PHONY: build test sanitize site test-site lint benchmark package clean

build:
	@./bouton --version

test sanitize: PRESET = $(if $(filter test,$@),develop,sanitize)
test sanitize:
	@scripts/install-dependencies test
	cmake --preset $(PRESET) --log-level=WARNING
	cmake --build --preset $(PRESET)
	ctest --preset $(PRESET) -j $$(nproc) $(if $(QUICK),--label-exclude long)

site:
	@scripts/build-site

test-site: build
	@scripts/install-dependencies test
	@scripts/build-site tests
	BOUTON=$(CURDIR)/build/wasm/bouton build/python-tools/bin/pytest -q tests/site/webassembly.py
	BOUTON_SITE=$(CURDIR)/build/site npm --prefix web test

lint:
	@scripts/lint

benchmark: build
	@scripts/install-dependencies test
	cmake --preset develop --log-level=WARNING
	cmake --build build --target bouton_benchmarks bouton_python
	python3 benchmarks/races.py
	python3 benchmarks/scaling.py
	python3 benchmarks/reach.py
	python3 benchmarks/boards.py
	python3 benchmarks/guessing.py
	python3 benchmarks/proving.py
	PYTHONPATH=build/python build/python-tools/bin/python benchmarks/package.py
	PYTHONPATH=build/python build/python-tools/bin/python benchmarks/cluster.py
	python3 benchmarks/certificates.py
	python3 benchmarks/server.py
	node web/time-heat-map.mjs
	python3 benchmarks/browser.py
	node web/time-first-answer.mjs

package: build
	cd build && cpack

clean:
	rm -rf build
