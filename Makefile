# Builds and installs ringmaze as a C library: make && make install [PREFIX=...] [DESTDIR=...]
# Builds only the archive, for any Rust target: make lib [TARGET=...] [CARGOFLAGS=...]

PREFIX ?= /usr/local
CARGO ?= cargo
RUSTC ?= rustc
CARGO_TARGET_DIR ?= target

# Recipes read the install path from the environment, so that spaces and quotes in it stay text.
export PREFIX DESTDIR CARGO CARGOFLAGS CARGO_TARGET_DIR
ROOT = "$$DESTDIR$$PREFIX"

OUT := $(CARGO_TARGET_DIR)/install
SOURCES := Makefile Cargo.toml Cargo.lock build.rs c_tests/maze.c $(shell find src include -type f)
HEADERS := $(wildcard include/*.h)
PACKAGES := lib/pkgconfig/ringmaze.pc lib/pkgconfig/ringmaze-dropin.pc \
    lib/cmake/ringmaze/ringmaze-config.cmake lib/cmake/ringmaze/ringmaze-config-version.cmake
VERSION := $(shell sed -n 's/.*define RINGMAZE_VERSION "\(.*\)"/\1/p' include/ringmaze.h)

# `make` builds for this machine, whatever target Cargo has been set to prefer.
unexport CARGO_BUILD_TARGET
# Under `make -j`, these name a jobserver that Cargo cannot reach, and it would warn.
unexport MAKEFLAGS MFLAGS

.PHONY: all lib install uninstall clean
.DELETE_ON_ERROR:

all: $(OUT)/ringmaze $(OUT)/libringmaze.a $(OUT)/pointer-bits

# Any `make` builds again, since a tool or a flag may have changed. But `sudo make install` takes
# the files as they are unless a source is newer, and so does not run Cargo.
ifneq ($(MAKECMDGOALS),install)
.PHONY: $(OUT)/ringmaze $(OUT)/libringmaze.a
endif

# Unlike `cargo build`, this puts the command in one place under any of Cargo's settings.
$(OUT)/ringmaze: $(SOURCES)
	PATH="$$PATH:$(abspath $(OUT))/bin" $(CARGO) install --locked --no-track --force --path . --root $(OUT)
	mv $(OUT)/bin/ringmaze $@ && touch $@

$(OUT)/libringmaze.a: $(OUT)/make-lib $(SOURCES)
	$< $(CARGO_TARGET_DIR)/lean $@

$(OUT)/pointer-bits: $(OUT)/libringmaze.a
	$(RUSTC) --print cfg | sed -n 's/target_pointer_width="\(.*\)"/\1/p' > $@

$(OUT)/make-lib: src/install/make_lib.rs $(wildcard src/install/archive/*.rs)
	mkdir -p $(OUT) && $(RUSTC) --edition 2024 $< -o $@

lib: $(OUT)/make-lib
	mkdir -p $(OUT)/$(TARGET)
	$< $(CARGO_TARGET_DIR)/lean $(OUT)/$(TARGET)/$(if $(filter %-msvc,$(TARGET)),ringmaze.lib,libringmaze.a) $(TARGET)

install: all
	@case "$$PREFIX" in /* | '') ;; *) echo "PREFIX is not an absolute path: $$PREFIX" >&2; exit 2; esac
	umask 022 && mkdir -p $(addprefix $(ROOT)/,bin include lib/pkgconfig lib/cmake/ringmaze)
	install -m 755 $(OUT)/ringmaze $(ROOT)/bin
	install -m 644 $(OUT)/libringmaze.a $(ROOT)/lib
	install -m 644 $(HEADERS) $(ROOT)/include
	@# The prefix is escaped once for pkg-config, and again for sed.
	prefix=$$(printf '%s\n' "$$PREFIX" | sed -e 's/[ #"'\''\\]/\\&/g' -e 's/[\\&|]/\\&/g') && \
	for file in $(PACKAGES); do \
	    sed -e 's|@VERSION@|$(VERSION)|' -e "s|@POINTER_BITS@|$$(cat $(OUT)/pointer-bits)|" \
	        -e "s|@PREFIX@|$$prefix|" src/install/$${file##*/} \
	        > $(ROOT)/$$file && chmod 644 $(ROOT)/$$file || exit; \
	done

uninstall:
	rm -f $(addprefix $(ROOT)/,bin/ringmaze lib/libringmaze.a $(HEADERS) $(PACKAGES))
	[ ! -d $(ROOT)/lib/cmake/ringmaze ] || rmdir $(ROOT)/lib/cmake/ringmaze

clean:
	$(CARGO) clean
