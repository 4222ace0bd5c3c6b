# Builds the lean archive, which has no Rust runtime. The Makefile runs this from the project's
# root, with the archive's path as the argument and these in the environment:
# CARGO, CARGOFLAGS, CARGO_TARGET_DIR, TARGET (empty for this machine), and maybe LD, OBJCOPY, AR.
set -eu
archive=$1
rustc=${RUSTC:-rustc}
triple=${TARGET:-$($rustc --print host-tuple)}
members=$archive.members
rm -rf "$archive" "$members"
mkdir -p "$members"

have() { "$@" --version >/dev/null 2>&1; }

# This machine's binutils seldom know another CPU. The LLVM tools that come with Rust know all.
if [ -n "$TARGET" ]; then
    PATH=$PATH:$($rustc --print target-libdir)/../bin
    # rust-objcopy does not find LLVM's library by itself.
    llvm=$($rustc --print sysroot)/lib
    export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$llvm" DYLD_FALLBACK_LIBRARY_PATH="$llvm"
    : "${LD:=rust-lld -flavor gnu}" "${OBJCOPY:=rust-objcopy}"
    ! have llvm-ar || : "${AR:=llvm-ar}"
fi
: "${LD:=ld}" "${OBJCOPY:=objcopy}" "${AR:=ar}"

unwanted='-R .llvmbc -R .llvmcmd'
case $triple in
*-none*)
    # Without an operating system, flash and stack are what is scarce. Level 3 takes more flash,
    # and level s more stack.
    export CARGO_PROFILE_LEAN_OPT_LEVEL="${CARGO_PROFILE_LEAN_OPT_LEVEL:-2}"
    # GNU ld warns if only some objects have this note, and C for bare metal has none.
    unwanted="$unwanted -R .note.GNU-stack"
    ;;
esac

case $triple in
*-msvc | *-uefi) whole=ringmaze.lib ;;
*) whole=libringmaze.a ;;
esac
whole=$CARGO_TARGET_DIR/$TARGET/lean/$whole

# Builds one half of the library, `dropin` or `search`, as Cargo's archive at $whole. They are
# apart so that a program with its own `enqueue` can still search.
compile() {
    $CARGO rustc --locked --profile lean --lib --no-default-features --crate-type staticlib \
        ${TARGET:+--target "$TARGET"} $CARGOFLAGS -- --cfg bare --cfg "bare=\"$1\"" -A unused
}

# A member named after its first argument, with the exports given and only what they reach.
# Every other symbol is hidden.
trim() {
    member=$members/$1.o
    $LD -r --gc-sections $(printf ' -u %s' "$@") "$whole" -o "$member"
    $OBJCOPY $(printf ' -G %s' "$@") "$member"
    $OBJCOPY --strip-unneeded $unwanted "$member"
}

# A member for each function of ringmaze.h, so that a program links only what it calls whatever its
# linker flags. The drop-in's functions share their state, and so one member.
one_member_an_export() {
    compile dropin
    trim $(sed -n 's/.*extern "C" fn \([a-z0-9_]*\).*/\1/p' src/ffi/legacy.rs src/ffi/dialect.rs)
    compile search
    for export in $(sed -n 's/^[a-z].*[ *]\(ringmaze_[a-z0-9_]*\)([a-z].*/\1/p' include/ringmaze.h); do
        trim "$export"
    done
}

# A member for each half, which takes no linker.
two_members() {
    for half in dropin search; do
        compile $half
        $AR p "$whole" "$($AR t "$whole" | grep '^ringmaze')" >"$members/$half.o"
    done
}

case $triple in
*-windows-* | *-uefi | *-cygwin | *-apple-* | *-aix | wasm*)
    two_members # Only ELF objects can be trimmed.
    ;;
*)
    if have $LD && have $OBJCOPY; then
        one_member_an_export
    else
        echo "binutils are missing ($LD, $OBJCOPY): link this archive with --gc-sections." >&2
        two_members
    fi
    ;;
esac
$AR rcs "$archive" "$members"/*.o
rm -r "$members"
