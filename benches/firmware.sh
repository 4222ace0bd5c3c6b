#!/usr/bin/env bash
# Flash, stack and instructions on a Cortex-M3. Fails if one is over its budget.
# The first argument is the archive from `make lib TARGET=thumbv7m-none-eabi`. Any others are
# drawings of 16x16 micromouse mazes, to flood in place of generated ones.
set -euo pipefail
shopt -s inherit_errexit
archive=$(realpath "$1")
shift
mazes=${1:+$(realpath "$@")}
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
over=0

build() { c_tests/firmware/cc -Os -Wall -Wextra -Werror -Iinclude -Ic_tests "$@" "$archive" -o "$work/elf"; }
flash() { build "$@" && arm-none-eabi-size "$work/elf" | awk 'NR == 2 { print $1 + $2 }'; }

report() { # what, bytes, and maybe the most that it may be
    printf '%-58s %6d%s\n' "$1" "$2" "${3:+  (budget $3)}"
    [ "$2" -le "${3:-$2}" ] || over=1
}

# What linking these functions adds to an empty program.
functions() { # linker flag, names
    echo 'int main(void) { return 0; }' > "$work/empty.c"
    local base=("$work/empty.c" "$1")
    shift
    echo $(($(flash "${base[@]}" "${@/#/-Wl,--require-defined=ringmaze_}") - $(flash "${base[@]}")))
}

for gc in --gc-sections --no-gc-sections; do
    echo "Flash, with $gc"
    program=(c_tests/maze.c "-Wl,$gc")
    report 'the drop-in' $(($(flash "${program[@]}" -include ringmaze_dropin.h) - $(flash "${program[@]}"))) 6000
    mouse=(init_fences load_fences set_fence distances downhill)
    report 'init_fences, load_fences, set_fence, distances, downhill' \
        "$(functions "-Wl,$gc" "${mouse[@]}")" 5000
    basic=(init load_bytes path)
    report 'init, load_bytes, path' "$(functions "-Wl,$gc" "${basic[@]}")" 17000
    report 'those, reachable, distances, size_queue' \
        "$(functions "-Wl,$gc" "${basic[@]}" reachable distances size_queue)"
    report 'init_with, load_bytes, path' "$(functions "-Wl,$gc" init_with load_bytes path)"
done

echo Stack
build benches/firmware/stack.c -Wl,--wrap=printf,--wrap=_write
c_tests/firmware/run "$work/elf" > "$work/stack"
[ -s "$work/stack" ]
while read -r call bytes; do
    report "$call" "$bytes" 800
done < "$work/stack"

echo 'Instructions for a flood of 16x16 fences: a plain queue, ringmaze_distances, and their ratio'
build benches/firmware/flood.c -O2
c_tests/firmware/run "$work/elf" $mazes > "$work/floods"
awk '
    function row(name, plain, library) {
        printf "%-58s %6d %6d %5.2f\n", name, plain, library, plain / library
        return plain / library
    }
    {
        plain += $1; library += $2
        if ($2 > most) { most = $2; its_plain = $1 }
        row(substr($0, length($1 $2) + 3), $1, $2)
    }
    END {
        mean = row("the mean (target 0.7)", plain / NR, library / NR)
        slowest = row("the slowest maze (target 0.7)", its_plain, most)
        exit mean < 0.7 || slowest < 0.7
    }' "$work/floods" || over=1
exit $over
