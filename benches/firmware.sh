#!/usr/bin/env bash
# Flash and stack on a Cortex-M3, in bytes. Fails if one is over its budget.
# The argument is the archive from `make lib TARGET=thumbv7m-none-eabi`.
set -euo pipefail
archive=$(realpath "$1")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
over=0

build() { c_tests/firmware/cc -Os -Wall -Wextra -Werror -Iinclude "$@" "$archive" -o "$work/elf"; }
flash() { build "$@" && arm-none-eabi-size "$work/elf" | awk 'NR == 2 { print $1 + $2 }'; }

report() { # what, bytes, and maybe the most that it may be
    printf '%-52s %6d%s\n' "$1" "$2" "${3:+  (budget $3)}"
    [ "$2" -le "${3:-$2}" ] || over=1
}

# What linking these functions adds to an empty program.
functions() { # linker flag, names
    echo 'int main(void) { return 0; }' > "$work/empty.c"
    local base=("$work/empty.c" "$1")
    shift
    echo $(($(flash "${base[@]}" "${@/#/-Wl,-u,ringmaze_}") - $(flash "${base[@]}")))
}

for gc in --gc-sections --no-gc-sections; do
    echo "Flash, with $gc"
    program=(c_tests/maze.c "-Wl,$gc")
    report 'the drop-in' $(($(flash "${program[@]}" -include ringmaze_dropin.h) - $(flash "${program[@]}"))) 6000
    basic=(init load_bytes path)
    report 'init, load_bytes, path' "$(functions "-Wl,$gc" "${basic[@]}")" 17000
    report 'those, reachable, distances, size_queue' \
        "$(functions "-Wl,$gc" "${basic[@]}" reachable distances size_queue)"
    report 'init_with, load_bytes, path' "$(functions "-Wl,$gc" init_with load_bytes path)"
done

echo Stack
build benches/firmware.c -Wl,--wrap=printf,--wrap=_write
c_tests/firmware/run "$work/elf" > "$work/stack"
[ -s "$work/stack" ]
while read -r call bytes; do
    report "$call" "$bytes" 800
done < "$work/stack"
exit $over
