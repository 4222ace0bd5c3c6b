# Builds and installs ringmaze as a C library: make && make install [PREFIX=...] [DESTDIR=...]

PREFIX ?= /usr/local
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
OBJCOPY ?= objcopy

# Recipes read the install path from the environment, so that spaces and quotes in it stay text.
export PREFIX DESTDIR CARGO_TARGET_DIR
ROOT = "$$DESTDIR$$PREFIX"

OUT := $(CARGO_TARGET_DIR)/install
SOURCES := Makefile Cargo.toml Cargo.lock build.rs c_tests/maze.c $(shell find src include -type f)
HEADERS := $(wildcard include/*.h)
PACKAGES := lib/pkgconfig/ringmaze.pc lib/pkgconfig/ringmaze-dropin.pc \
    lib/cmake/ringmaze/ringmaze-config.cmake lib/cmake/ringmaze/ringmaze-config-version.cmake
VERSION := $(shell sed -n 's/.*define RINGMAZE_VERSION "\(.*\)"/\1/p' include/ringmaze.h)

.PHONY: all install uninstall clean
.DELETE_ON_ERROR:

# Real files, so that `sudo make install` after `make` does not run Cargo.
all: $(OUT)/ringmaze $(OUT)/libringmaze.a

$(OUT)/ringmaze: $(SOURCES)
	$(CARGO) build --locked --release
	mkdir -p $(OUT) && cp $(CARGO_TARGET_DIR)/release/ringmaze $@

ifeq ($(shell { $(LD) --version; $(OBJCOPY) --version; } 2>/dev/null | grep -cE '^GNU (ld|objcopy)'),2)

# Each member holds only what its exports use, and hides every other symbol. The four plain names
# have one to themselves, so that a program with its own `enqueue` can still link the other.
legacy := $(shell sed -n 's/.*extern "C" fn \([a-z_0-9]*\).*/\1/p' src/ffi/legacy.rs)
search := $(shell sed -n 's/^[a-z].*[ *]\(ringmaze_[a-z_]*\)[()][a-z].*/\1/p' include/ringmaze.h)

$(OUT)/whole.a: $(SOURCES)
	$(CARGO) rustc --locked --profile lean --lib --no-default-features --crate-type staticlib -- --cfg bare
	mkdir -p $(OUT) && cp $(CARGO_TARGET_DIR)/lean/libringmaze.a $@

$(OUT)/%.o: $(OUT)/whole.a
	$(LD) -r --gc-sections $(addprefix -u ,$($*)) $< -o $@
	$(OBJCOPY) $(addprefix -G ,$($*)) $@
	$(OBJCOPY) --strip-unneeded -R .llvmbc -R .llvmcmd $@

$(OUT)/libringmaze.a: $(OUT)/legacy.o $(OUT)/search.o
	rm -f $@ && $(AR) rcsD $@ $^

else

$(OUT)/libringmaze.a: $(OUT)/ringmaze
	@echo "GNU binutils are missing: using Cargo's archive as it is, with Rust's runtime in it." >&2
	cp $(CARGO_TARGET_DIR)/release/libringmaze.a $@

endif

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
