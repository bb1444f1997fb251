# Shortcuts for CMake. Each first installs the packages that it needs.
#
#   make          builds build/muster
#   make run      plays; ARGS are passed to `muster play`
#   make install  installs under PREFIX, /usr/local by default
#   make deb      builds a Debian package in build/
#   make test     runs every test
#   make bench    runs every benchmark, or those in ONLY; DATA is a folder of real maps and models to measure on
#   make same     shows that a match is the same with any compiler and CPU, and that its threads do not race
#   make lint     runs the linters

BUILD ?= build
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
ONLY ?= $(patsubst bench/%/CMakeLists.txt,%,$(wildcard bench/*/CMakeLists.txt))

# $(call prepare,JOBS) installs their packages and configures the build.
prepare = tools/install-packages $(if $(findstring HEADLESS=ON,$(CMAKE_FLAGS)),$(filter-out build,$(1)),$(1)) && \
    cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

# LeakSanitizer crashes as it ends a process in which Mesa has used thread-local storage, unless it is told this.
export ASAN_OPTIONS := intercept_tls_get_addr=0:$(ASAN_OPTIONS)

.PHONY: all run installable install deb test bench same lint clean
.NOTPARALLEL:

all:
	@$(call prepare,build)
	@cmake --build $(BUILD) --target muster

run: all
	$(BUILD)/muster play $(ARGS)

installable:
	@$(call prepare,build) -DCMAKE_INSTALL_PREFIX=$(PREFIX)
	@cmake --build $(BUILD) --target installable

install: installable
	cmake --install $(BUILD)

deb: installable
	@tools/install-packages deb
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)

test:
	@$(call prepare,build deb test)
	@cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

bench:
	@$(call prepare,build bench)
	@cmake --build $(BUILD) --target muster $(ONLY:%=bench_%)
	@for name in $(ONLY); do MUSTER_BENCH_DATA="$(DATA)" $(BUILD)/bench/bench_$$name || exit 1; done

same:
	@tools/install-packages build determinism
	tools/check-determinism

lint:
	@$(call prepare,build test bench lint)
	tools/check_modules.py
	shellcheck .ci/run packaging/muster.bash tests/install.sh tools/check-* tools/lint tools/install-packages
	mypy --strict tools
	luacheck --quiet .
	tools/lint

clean:
	rm -rf $(BUILD)
