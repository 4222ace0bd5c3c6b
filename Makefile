# Builds and installs ringmaze as a C library: make && make install [PREFIX=...] [DESTDIR=...]
# Builds only the archive, for any Rust target: make lib [TARGET=...] [CARGOFLAGS=...]

PREFIX ?= /usr/local
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

# Recipes read the install path from the environment, so that spaces and quotes in it stay text.
export PREFIX DESTDIR CARGO CARGOFLAGS CARGO_TARGET_DIR TARGET
ROOT = "$$DESTDIR$$PREFIX"

OUT := $(CARGO_TARGET_DIR)/install
SOURCES := Makefile Cargo.toml Cargo.lock build.rs c_tests/maze.c $(shell find src include -type f)
HEADERS := $(wildcard include/*.h)
PACKAGES := lib/pkgconfig/ringmaze.pc lib/pkgconfig/ringmaze-dropin.pc \
    lib/cmake/ringmaze/ringmaze-config.cmake lib/cmake/ringmaze/ringmaze-config-version.cmake
VERSION := $(shell sed -n 's/.*define RINGMAZE_VERSION "\(.*\)"/\1/p' include/ringmaze.h)

.PHONY: all lib install uninstall clean
.DELETE_ON_ERROR:

# Real files, so that `sudo make install` after `make` does not run Cargo.
all: $(OUT)/ringmaze $(OUT)/libringmaze.a

$(OUT)/ringmaze: $(SOURCES)
	$(CARGO) build --locked --release
	mkdir -p $(OUT) && cp $(CARGO_TARGET_DIR)/release/ringmaze $@

$(OUT)/libringmaze.a: $(SOURCES)
	TARGET= sh src/install/lean-archive.sh $@

lib:
	sh src/install/lean-archive.sh $(OUT)/$(TARGET)/$(if $(filter %-msvc,$(TARGET)),ringmaze.lib,libringmaze.a)

install: all
	@case "$$PREFIX" in /* | '') ;; *) echo "PREFIX is not an absolute path: $$PREFIX" >&2; exit 2; esac
	umask 022 && mkdir -p $(addprefix $(ROOT)/,bin include lib/pkgconfig lib/cmake/ringmaze)
	install -m 755 $(OUT)/ringmaze $(ROOT)/bin
	install -m 644 $(OUT)/libringmaze.a $(ROOT)/lib
	install -m 644 $(HEADERS) $(ROOT)/include
	@# The prefix is escaped once for pkg-config, and again for sed.
	prefix=$$(printf '%s\n' "$$PREFIX" | sed -e 's/[ #"'\''\\]/\\&/g' -e 's/[\\&|]/\\&/g') && \
	for file in $(PACKAGES); do \
	    sed -e 's|@VERSION@|$(VERSION)|' -e "s|@PREFIX@|$$prefix|" src/install/$${file##*/} \
	        > $(ROOT)/$$file && chmod 644 $(ROOT)/$$file || exit; \
	done

uninstall:
	rm -f $(addprefix $(ROOT)/,bin/ringmaze lib/libringmaze.a $(HEADERS) $(PACKAGES))
	[ ! -d $(ROOT)/lib/cmake/ringmaze ] || rmdir $(ROOT)/lib/cmake/ringmaze

clean:
	$(CARGO) clean
