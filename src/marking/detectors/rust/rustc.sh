# Runs the real `rustc`, so that each branch is a step for `steps.c`. `tools.rs` sets $real and $tools.
# shellcheck shell=sh disable=SC2154

for argument; do
    shift
    # An older rustc refuses -O together with our own -C opt-level.
    [ "$argument" = -O ] || set -- "$@" "$argument"
done
# Without optimisation, merely joining a thread would take enough steps to count as work.
exec "$real" "$@" -C opt-level=2 -C linker="$tools/watched-linker" -C passes=sancov-module \
    -C llvm-args=-sanitizer-coverage-level=3 -C llvm-args=-sanitizer-coverage-trace-pc
